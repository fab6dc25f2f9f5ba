// Wrong: peaks less valleys is right only if flat tops and floors count too.
static long long solve(Row h) {
    h.insert(h.begin(), 0);
    h.push_back(0);
    long long moves = 0;
    for (size_t i = 1; i + 1 < h.size(); i++) {
        if (h[i] > h[i - 1] && h[i] > h[i + 1]) moves += h[i];
        if (h[i] < h[i - 1] && h[i] < h[i + 1]) moves -= h[i];
    }
    return moves;
}
