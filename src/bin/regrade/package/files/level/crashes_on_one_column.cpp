// Crashes: it assumes that there is a first gap.
static long long solve(Row h) {
    long long moves = std::llabs(h.at(1) - h[0]), flat = std::min(h[0], h[1]);
    for (size_t i = 2; i < h.size(); i++) {
        moves += std::llabs(h[i] - h[i - 1]);
        flat += std::min(0LL, h[i] - h[i - 1]);
    }
    return moves + std::llabs(flat);
}
