// For each column, the blocks that must go from its left if it is the peak.
static Row left_costs(const Row& h) {
    Row costs, heights, widths;
    long long cost = 0;
    for (long long height : h) {
        long long width = 1;
        for (; !heights.empty() && heights.back() >= height; heights.pop_back(), widths.pop_back()) {
            cost += (heights.back() - height) * widths.back();
            width += widths.back();
        }
        heights.push_back(height);
        widths.push_back(width);
        costs.push_back(cost);
    }
    return costs;
}

// For each column, all the blocks that must go if it is the peak.
static Row peak_costs(const Row& h) {
    Row costs = left_costs(h), right = left_costs(Row(h.rbegin(), h.rend()));
    for (size_t i = 0; i < h.size(); i++) costs[i] += right[h.size() - 1 - i];
    return costs;
}

