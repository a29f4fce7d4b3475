/* Starts the player's app and ends, so that a second double click starts it again, which opens
 * the running one. macOS signs, and grants Screen Recording to, only a compiled program. */
#include <libgen.h>
#include <limits.h>
#include <mach-o/dyld.h>
#include <spawn.h>
#include <stdio.h>

extern char **environ;

int main(void) {
  char own[PATH_MAX], app[2 * PATH_MAX];
  uint32_t size = sizeof own;
  if (_NSGetExecutablePath(own, &size)) return 1;
  snprintf(app, sizeof app, "%s/../Resources/program/bin/freecell-lens-app", dirname(own));
  char *words[] = {app, NULL};
  return posix_spawn(NULL, app, NULL, NULL, words, environ);
}
