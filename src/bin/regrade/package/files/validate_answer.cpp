// Accepts (exit 42) only: one integer that is not negative, and a newline.
@@strict@@
int main() {
    read_integer(0, 1000000000000000000, '\n');
    if (std::getchar() != EOF) reject("expected the end of the answer");
    return 42;
}
