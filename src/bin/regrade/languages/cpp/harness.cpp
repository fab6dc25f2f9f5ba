// Follows the solution, so it uses no name that a macro is likely to have taken.
#undef main

signed main() {
    return regrade_harness::serve([] {
        @@statements@@
    });
}
