// Holds a file open as a viewer does, until standard input ends.
#include <stdio.h>
#include <windows.h>

int main(int count, char **args) {
	if (count != 2 || CreateFileA(args[1], GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE)
		return 1;
	puts("held");
	fflush(stdout);
	getchar();
	return 0;
}
