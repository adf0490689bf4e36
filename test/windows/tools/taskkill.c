/* Stands in for Windows' `taskkill /T /F /PID N`, since that of Wine 8 has no /T. */
#include <stdlib.h>
#include <string.h>
#include <windows.h>
#include <tlhelp32.h>

static void end_tree(DWORD pid) {
  HANDLE process = OpenProcess(PROCESS_TERMINATE, FALSE, pid);
  if (!process) return;
  HANDLE all = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
  PROCESSENTRY32 entry = { .dwSize = sizeof entry };
  for (BOOL more = Process32First(all, &entry); more; more = Process32Next(all, &entry))
    if (entry.th32ParentProcessID == pid) end_tree(entry.th32ProcessID);
  TerminateProcess(process, 1);
}

int main(int argc, char **argv) {
  if (argc != 5 || strcmp(argv[1], "/T") || strcmp(argv[2], "/F") || strcmp(argv[3], "/PID")) return 1;
  end_tree(atoi(argv[4]));
  return 0;
}
