// Wrong: the tallest column is often not the cheapest peak.
static long long solve(Row h) {
    return peak_costs(h)[std::max_element(h.begin(), h.end()) - h.begin()];
}
