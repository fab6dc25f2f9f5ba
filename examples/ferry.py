n, w = map(int, input().split())
crossings, load = 1, 0
for weight in map(int, input().split()):
    if load + weight >= w:
        crossings, load = crossings + 1, 0
    load += weight
print(crossings)
