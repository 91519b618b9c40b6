#include "base/extremes.h"
#include "base/list.h"
#include "base/memory.h"
#include "base/narrow.h"
#include "base/pool.h"
#include "base/sort.h"
#include "harness.h"

#include <stdlib.h>

enum { MOST_ITEMS = 30000 };

static int random_count() { return (int)pow(MOST_ITEMS, random_between(0, 1)) - 1; }

static bool sorts(void *context) {
  static uint64_t given[MOST_ITEMS], scratch[MOST_ITEMS], sorted[MOST_ITEMS];
  const int count = random_count();
  const double keys = pow(2, random_below(33));
  for (int i = 0; i < count; i++)
    scratch[i] = given[i] = (uint64_t)random_between(0, keys) << 32 | (uint64_t)i;
  CHECK_OK(kf_sort_by_key(scratch, sorted, count, &last_error));
  for (int i = 0; i < count; i++)
    CHECK(sorted[i] == given[(uint32_t)sorted[i]] && (i == 0 || sorted[i - 1] < sorted[i]));
  return true;
}

TEST(random_keys_are_sorted_stably_on_any_threads) { fuzz(60, sorts, nullptr); }

static bool measures_and_narrows(void *context) {
  static double values[3 * MOST_ITEMS];
  static float narrowed[3 * MOST_ITEMS], lengths[MOST_ITEMS];
  const kf_array array = {values, KF_FLOAT64, 3, 1 + random_count()};
  const double origin[3] = {1e6, 0, -5};
  kf_extremes expected = {.of_length = {INFINITY, 0}};
  for (int64_t i = 0; i < 3 * array.tuples; i++) {
    double *own = expected.of_component[i % 3];
    values[i] = origin[i % 3] + random_between(-1, 1);
    own[0] = i < 3 ? values[i] : fmin(values[i], own[0]);
    own[1] = i < 3 ? values[i] : fmax(values[i], own[1]);
  }
  kf_narrow_array(array, (kf_narrowing){KF_WHOLE_VECTOR, {origin[0], origin[1], origin[2]}},
                  narrowed);
  kf_narrow_array(array, (kf_narrowing){KF_LENGTH, {1e6}}, lengths);
  for (int64_t i = 0; i < 3 * array.tuples; i++) {
    const double *tuple = values + i - i % 3, length = hypot(hypot(tuple[0], tuple[1]), tuple[2]);
    CHECK_NEAR(narrowed[i], values[i] - origin[i % 3], 1e-7);
    CHECK_NEAR(lengths[i / 3], length - 1e6, 1e-7);
    expected.of_length[0] = fmin(length, expected.of_length[0]);
    expected.of_length[1] = fmax(length, expected.of_length[1]);
  }
  const kf_extremes found = kf_find_extremes(array);
  CHECK(found.are_known);
  for (int i = 0; i < 6; i++) {
    CHECK_EQUAL(found.of_component[i / 2][i % 2], expected.of_component[i / 2][i % 2]);
    CHECK_NEAR(found.of_length[i % 2], expected.of_length[i % 2], 1e-8);
  }
  values[random_below(3 * (int)array.tuples)] = by_chance(0.5) ? NAN : -INFINITY;
  CHECK(!kf_find_extremes(array).are_known);
  return true;
}

TEST(random_vectors_are_measured_and_narrowed_on_any_threads) {
  fuzz(40, measures_and_narrows, nullptr);
}

TEST(a_size_that_overflows_is_out_of_memory) {
  const int64_t count = ((int64_t)1 << 61) + 1; /* its bytes wrap round to 8 */
  double *values;
  kf_pool pool = {};
  kf_list list = KF_LIST_OF(double);
  CHECK_FAILS(KF_NEW(values, count, &last_error), KF_OUT_OF_MEMORY, "Out of memory");
  CHECK_FAILS(KF_NEW_ZEROED(values, count, &last_error), KF_OUT_OF_MEMORY, "Out of memory");
  CHECK_FAILS(KF_FROM_POOL(&pool, values, count, &last_error), KF_OUT_OF_MEMORY, "Out of memory");
  CHECK_FAILS(kf_list_resize(&list, count, &last_error), KF_OUT_OF_MEMORY, "Out of memory");
}
