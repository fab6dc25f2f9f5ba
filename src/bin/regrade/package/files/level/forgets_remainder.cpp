// Wrong: the flat row that is left must still reach 0.
static long long solve(Row h) {
    long long moves = 0;
    for (size_t i = 1; i < h.size(); i++) moves += std::llabs(h[i] - h[i - 1]);
    return moves;
}
