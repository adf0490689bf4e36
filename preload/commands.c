/* Appends each process of a build to the file SAMESIM_COMMANDS: the number of words, the folder and
   the words, each ended by a zero byte. This sees a compiler however the build names it. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

/* glibc gives a constructor the arguments of main. */
__attribute__((constructor)) static void record(int count, char **words) {
  const char *path = getenv("SAMESIM_COMMANDS");
  char *folder = getcwd(NULL, 0), *text;
  size_t size;
  FILE *entry = path && folder && count > 0 ? open_memstream(&text, &size) : NULL;
  if (!entry) return;
  fprintf(entry, "%d%c%s%c%s%c", count, 0, folder, 0, (const char *)getauxval(AT_EXECFN), 0);
  for (int index = 1; index < count; index++) fprintf(entry, "%s%c", words[index], 0);
  fclose(entry);
  /* One write, so that parallel jobs do not mix. */
  int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file >= 0 && write(file, text, size) < 0) perror(path);
  if (file >= 0) close(file);
  free(text);
  free(folder);
}
