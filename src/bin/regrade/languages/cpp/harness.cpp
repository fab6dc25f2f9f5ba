// Follows the solution, so it uses no name that a macro is likely to have taken.
#undef main

signed main() {
    const regrade_harness::Given regrade_items[] = {@@items@@};
    return regrade_harness::answer([&] { return @@call@@; });
}
