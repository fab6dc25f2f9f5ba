// Each gap between neighbours must be closed, and the flat row that is left brought to 0.
static long long solve(Row h) {
    long long moves = 0, flat = h[0];
    for (size_t i = 1; i < h.size(); i++) {
        moves += std::llabs(h[i] - h[i - 1]);
        flat += std::min(0LL, h[i] - h[i - 1]);
    }
    return moves + std::llabs(flat);
}
