// Too slow: it walks the whole row again for each peak.
static long long solve(Row h) {
    const int n = h.size();
    Row costs(n);
    for (int peak = 0; peak < n; peak++) {
        for (int step : {-1, 1}) {
            long long lowest = h[peak];
            for (int i = peak; 0 <= i && i < n; i += step) {
                lowest = std::min(lowest, h[i]);
                costs[peak] += h[i] - lowest;
            }
        }
    }
    return *std::min_element(costs.begin(), costs.end());
}
