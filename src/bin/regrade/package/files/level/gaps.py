"""Each gap between neighbours must be closed, and the flat row that is left brought to 0."""

input()
heights = list(map(int, input().split()))
gaps = [heights[i] - heights[i - 1] for i in range(1, len(heights))]
flat = heights[0] + sum(gap for gap in gaps if gap < 0)
print(sum(map(abs, gaps)) + abs(flat))
