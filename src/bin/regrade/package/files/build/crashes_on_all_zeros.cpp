// Crashes: it assumes that some column is not empty.
static long long solve(Row h) {
    size_t first = 0;
    while (h.at(first) == 0) first++;
    long long moves = h[first];
    for (size_t i = first + 1; i < h.size(); i++) moves += std::max(0LL, h[i] - h[i - 1]);
    return moves;
}
