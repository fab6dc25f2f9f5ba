n, w = map(int, input().split())
a = list(map(int, input().split()))
fewest = [0]
for end in range(1, n + 1):
    fewest.append(1 + min(fewest[start] for start in range(end) if sum(a[start:end]) <= w))
print(fewest[n])
