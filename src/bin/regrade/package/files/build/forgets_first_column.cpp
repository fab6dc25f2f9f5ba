// Wrong: the first column rises too, from the ground.
static long long solve(Row h) {
    long long moves = 0;
    for (size_t i = 1; i < h.size(); i++) moves += std::max(0LL, h[i] - h[i - 1]);
    return moves;
}
