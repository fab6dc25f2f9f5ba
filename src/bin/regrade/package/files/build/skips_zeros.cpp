// Wrong: a range cannot jump over an empty column.
static long long solve(Row h) {
    long long moves = 0, before = 0;
    for (long long height : h) {
        if (height == 0) continue;
        moves += std::max(0LL, height - before);
        before = height;
    }
    return moves;
}
