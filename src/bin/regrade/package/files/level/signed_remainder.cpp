// Wrong: a flat row below 0 costs moves too.
static long long solve(Row h) {
    long long moves = 0, flat = h[0];
    for (size_t i = 1; i < h.size(); i++) {
        moves += std::llabs(h[i] - h[i - 1]);
        flat += std::min(0LL, h[i] - h[i - 1]);
    }
    return moves + flat;
}
