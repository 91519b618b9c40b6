/* Runs the tests whose names contain the argument, or all of them. */
#include "harness.h"

#include "base/hash.h"

#include <omp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_TESTS = 256 };

static struct {
  const char *name;
  void (*function)();
} tests[MAX_TESTS];
static int test_count;
static unsigned short random_state[3];

kf_error last_error;

/* ThreadSanitizer cannot see the locks inside the OpenMP runtime. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
__attribute__((visibility("default"))) const char *__tsan_default_options() {
  return "ignore_noninstrumented_modules=1";
}

void register_test(const char *name, void (*function)()) {
  CHECK(test_count < MAX_TESTS);
  tests[test_count].name = name;
  tests[test_count++].function = function;
}

void fail_test(const char *file, int line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (void)fprintf(stderr, "FAILED at %s:%d: ", file, line);
  (void)vfprintf(stderr, format, arguments);
  (void)fputc('\n', stderr);
  va_end(arguments);
  _Exit(EXIT_FAILURE);
}

double random_between(double low, double high) {
  return low + (high - low) * erand48(random_state);
}

int random_below(int count) { return (int)random_between(0, count); }

bool by_chance(double probability) { return random_between(0, 1) < probability; }

void seed_random(uint64_t seed) {
  seed = kf_hash(0, &seed, sizeof seed);
  memcpy(random_state, &seed, sizeof random_state);
}

static long setting(const char *name, long otherwise) {
  const char *text = getenv(name);
  return text ? strtol(text, nullptr, 10) : otherwise;
}

double fuzz(long rounds, bool (*round)(void *context), void *context) {
  const long first = setting("KINEFLOW_FUZZ_FIRST", 0);
  const long count = setting("KINEFLOW_FUZZ_ROUNDS", rounds);
  if (count < 1)
    fail_test(__FILE__, __LINE__, "KINEFLOW_FUZZ_ROUNDS must be at least 1");
  long hits = 0;
  for (long number = first; number < first + count; number++) {
    if (count != rounds) /* a sanitizer's report does not name the round */
      (void)fprintf(stderr, "\rround %ld ", number);
    seed_random((uint64_t)number);
    hits += round(context);
  }
  return (double)hits / (double)count; /* NOLINT(clang-analyzer-optin.taint.TaintedDiv) */
}

int main(int argc, char **argv) {
  int run = 0;
  for (int i = 0; i < test_count; i++) {
    if (argc > 1 && !strstr(tests[i].name, argv[1]))
      continue;
    memset(random_state, 7, sizeof random_state);
    last_error.message[0] = '\0';
    (void)fprintf(stderr, "%s ", tests[i].name);
    const double start = omp_get_wtime();
    tests[i].function();
    (void)fprintf(stderr, "passed in %.2f s\n", omp_get_wtime() - start);
    run++;
  }
  return run > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
