// Wrong: the total does not fit in 32 bits.
static long long solve(Row h) {
    unsigned moves = 0;
    long long flat = h[0];
    for (size_t i = 1; i < h.size(); i++) {
        moves += std::llabs(h[i] - h[i - 1]);
        flat += std::min(0LL, h[i] - h[i - 1]);
    }
    return static_cast<int>(moves + std::llabs(flat));
}
