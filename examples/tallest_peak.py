"""A plausible drain solution with a bug: it always puts the peak at the tallest column."""

from itertools import accumulate

n = int(input())
heights = list(map(int, input().split()))
peak = heights.index(max(heights))
left = sum(accumulate(reversed(heights[: peak + 1]), min))
right = sum(accumulate(heights[peak:], min))
print(sum(heights) - (left + right - heights[peak]))
