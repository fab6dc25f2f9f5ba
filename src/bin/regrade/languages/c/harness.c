/* Follows the solution, so it uses no name that a macro is likely to have taken. */
#undef main

signed main(void) {
    regrade_start();
    signed regrade_calls = regrade_count(), regrade_reports = regrade_count();
    while (regrade_calls--) {
        @@call@@
        regrade_end_call();
    }
    return 0;
}
