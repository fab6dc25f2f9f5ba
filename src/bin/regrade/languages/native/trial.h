/* Ends the program before any of its own code if REGRADE_TRIAL is set. That shows whether its
   libraries and sanitizers can start. It declares no name that the solution might use. */
#ifdef __linux__
extern char* regrade_variable(const char*) __asm__("getenv");
extern void regrade_leave(int) __asm__("_Exit");

__attribute__((constructor(101))) static void regrade_trial(void) {
    if (regrade_variable("REGRADE_TRIAL")) regrade_leave(0);
}
#endif
