// The archive's bin/assay. A program names its loader by an absolute path, so this one, linked
// statically, starts the real one with the loader and libraries that were unpacked beside it.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

static char* below(const char* folder, const char* name) {
  char* path = NULL;
  if (asprintf(&path, "%s/%s", folder, name) < 0) exit(2);
  return path;
}

int main(int count, char** arguments) {
  char root[PATH_MAX];
  char** command = calloc((size_t)count + 4, sizeof *command);
  if (command == NULL || realpath((const char*)getauxval(AT_EXECFN), root) == NULL) {
    perror("assay: cannot find the folder that it was unpacked in");
    return 2;
  }
  for (int level = 0; level < 2 && strrchr(root, '/') != NULL; ++level) *strrchr(root, '/') = '\0';

  setenv("GCONV_PATH", below(root, "lib/gconv"), 1);
  command[0] = below(root, "lib/ld.so");
  command[1] = "--library-path";
  command[2] = "$ORIGIN/../lib";  // Spelled out, a colon in the folder's name would split it.
  command[3] = below(root, "libexec/assay");
  for (int i = 1; i < count; ++i) command[i + 3] = arguments[i];
  execv(command[0], command);
  fprintf(stderr, "assay: cannot run %s: %m. Link to bin/assay, and do not copy it.\n", command[0]);
  return 2;
}
