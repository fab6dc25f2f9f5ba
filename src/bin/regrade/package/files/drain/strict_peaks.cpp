// Wrong: the best peak may be part of a flat top.
static long long solve(Row h) {
    Row costs = peak_costs(h);
    long long best = std::min(costs.front(), costs.back());
    for (size_t i = 1; i + 1 < h.size(); i++)
        if (h[i] > h[i - 1] && h[i] > h[i + 1]) best = std::min(best, costs[i]);
    return best;
}
