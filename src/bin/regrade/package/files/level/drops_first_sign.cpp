// Wrong: the first height keeps its sign until all the falls are taken off.
static long long solve(Row h) {
    long long moves = 0, flat = std::llabs(h[0]);
    for (size_t i = 1; i < h.size(); i++) {
        moves += std::llabs(h[i] - h[i - 1]);
        flat += std::min(0LL, h[i] - h[i - 1]);
    }
    return moves + std::llabs(flat);
}
