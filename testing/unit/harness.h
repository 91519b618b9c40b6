/* Tests register themselves, and the first failed check ends the program. */
#ifndef KF_TESTING_HARNESS_H
#define KF_TESTING_HARNESS_H

#include "base/status.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

void register_test(const char *name, void (*function)());
[[noreturn, gnu::format(printf, 3, 4)]] void fail_test(const char *file, int line,
                                                       const char *format, ...);

/* Uniform in [low, high). Every test starts from the same seed. */
double random_between(double low, double high);
int random_below(int count);
bool by_chance(double probability);
void seed_random(uint64_t seed);

/* Runs rounds with a seed each, and returns the share of them that gave true. KINEFLOW_FUZZ_ROUNDS
   replaces their number, and KINEFLOW_FUZZ_FIRST says where to start. */
double fuzz(long rounds, bool (*round)(void *context), void *context);

extern kf_error last_error;

#define TEST(name)                                                                                 \
  static void name();                                                                              \
  [[gnu::constructor]] static void register_##name() { register_test(#name, name); }               \
  static void name(void)

#define CHECK(condition) ((condition) ? (void)0 : fail_test(__FILE__, __LINE__, "%s", #condition))

#define CHECK_NEAR(actual, expected, tolerance)                                                    \
  (fabs((double)(actual) - (double)(expected)) <= (tolerance)                                      \
       ? (void)0                                                                                   \
       : fail_test(__FILE__, __LINE__, "%s is %.12g, not %.12g", #actual, (double)(actual),        \
                   (double)(expected)))

#define CHECK_EQUAL(actual, expected) CHECK_NEAR(actual, expected, 0)

#define CHECK_OK(call)                                                                             \
  ((call) == KF_OK ? (void)0 : fail_test(__FILE__, __LINE__, "%s", last_error.message))

#define CHECK_FAILS(call, status, words)                                                           \
  ((call) == (status) && strstr(last_error.message, words)                                         \
       ? (void)0                                                                                   \
       : fail_test(__FILE__, __LINE__, "expected '%s', got '%s'", words, last_error.message))

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define ANY_OF(array) ((array)[random_below(COUNT_OF(array))])

#endif
