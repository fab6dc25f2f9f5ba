/* Follows the solution, so it uses no name that a macro is likely to have taken. */
#undef main

signed main(void) {
    int regrade_result_length = 0, *regrade_result_widths = NULL;
    regrade_start();
    @@statements@@
    regrade_end_line();
    return fclose(regrade_output);
}
