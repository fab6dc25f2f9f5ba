// A rise of k needs k ranges to start there, and that many are enough.
static long long solve(Row h) {
    long long moves = h[0];
    for (size_t i = 1; i < h.size(); i++) moves += std::max(0LL, h[i] - h[i - 1]);
    return moves;
}
