/* `hold FILE MS` keeps a file open as an editor or a virus scanner does, and makes FILE.held once it has it. */
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

int main(int argc, char **argv) {
  char sign[MAX_PATH];
  if (CreateFileA(argv[1], GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_ALWAYS, 0, NULL) == INVALID_HANDLE_VALUE) return 1;
  snprintf(sign, sizeof sign, "%s.held", argv[1]);
  fclose(fopen(sign, "w"));
  Sleep(atoi(argv[2]));
  return 0;
}
