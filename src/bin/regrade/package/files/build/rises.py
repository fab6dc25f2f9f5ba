"""A rise of k needs k ranges to start there, and that many are enough."""

input()
heights = [0, *map(int, input().split())]
print(sum(max(0, heights[i] - heights[i - 1]) for i in range(1, len(heights))))
