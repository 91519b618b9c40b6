#include "analysis/pairing.h"
#include "base/hash.h"
#include "faults.h"
#include "scene.h"

#include <stdlib.h>

enum { ROWS = 60, IDS = 40, SEEDS = 7 };

/* Ids repeat, as on lines, and those of bursts are negative. */
typedef struct {
  kf_point positions[ROWS];
  int32_t ids[ROWS], seeds[ROWS];
  double ages[ROWS];
  int oldest[IDS]; /* the row that stands for each id, or -1 */
  kf_trace_rows rows;
} trace_rows;

static void fill(trace_rows *made) {
  const int count = random_below(ROWS + 1);
  memset(made->oldest, 0xff, sizeof made->oldest);
  for (int row = 0; row < count; row++) {
    const int index = random_below(IDS);
    made->positions[row] = random_vector(1);
    made->ids[row] = (index - IDS / 4) * 54321001;
    made->seeds[row] = index % SEEDS;
    made->ages[row] = random_between(0, 1);
    if (made->oldest[index] < 0 || made->ages[row] > made->ages[made->oldest[index]])
      made->oldest[index] = row;
  }
  made->rows = (kf_trace_rows){{made->positions, KF_FLOAT64, 3, count},
                               {made->ids, KF_INT32, 1, count},
                               {made->ages, KF_FLOAT64, 1, count}};
}

static bool pairs_the_oldest(void *context) {
  trace_rows a, b;
  fill(&a);
  fill(&b);
  kf_trace_gap gap, expected = {};
  for (int index = 0; index < IDS; index++) {
    expected.unpaired += (a.oldest[index] < 0) != (b.oldest[index] < 0);
    if (a.oldest[index] < 0 || b.oldest[index] < 0)
      continue;
    const double distance = kf_distance(a.positions[a.oldest[index]], b.positions[b.oldest[index]]);
    expected.pairs++;
    expected.mean += (distance - expected.mean) / (double)expected.pairs;
    expected.worst = fmax(distance, expected.worst);
  }
  CHECK_OK(kf_compare_traces(a.rows, b.rows, &gap, &last_error));
  CHECK(gap.pairs == expected.pairs && gap.unpaired == expected.unpaired);
  CHECK(gap.pairs > 0 ? fabs(gap.mean - expected.mean) < 1e-12 && gap.worst == expected.worst
                      : isnan(gap.mean) && isnan(gap.worst));
  return gap.pairs > 0;
}

TEST(random_traces_are_paired_by_their_oldest_rows) {
  CHECK(fuzz(200, pairs_the_oldest, nullptr) > 0.8);
}

static bool averages_at_seeds(void *context) {
  trace_rows made;
  fill(&made);
  uint64_t *picked;
  int64_t count;
  double means[SEEDS] = {};
  int32_t counts[SEEDS] = {};
  CHECK_OK(kf_pick_particles(made.rows, &picked, &count, &last_error));
  CHECK_OK(kf_add_to_seeds(picked, count, (kf_array){made.seeds, KF_INT32, 1, ROWS}, made.rows.ages,
                           SEEDS, means, counts, &last_error));
  kf_average_at_seeds(SEEDS, 1, counts, means);
  free(picked);
  for (int seed = 0; seed < SEEDS; seed++) {
    double sum = 0, particles = 0;
    for (int index = seed; index < IDS; index += SEEDS) {
      const bool counts_here = made.oldest[index] >= 0 && index >= IDS / 4;
      sum += counts_here ? made.ages[made.oldest[index]] : 0;
      particles += counts_here;
    }
    CHECK(particles > 0 ? fabs(means[seed] - sum / particles) < 1e-12 : isnan(means[seed]));
  }
  return true;
}

TEST(random_particles_are_averaged_at_their_seeds_without_bursts) {
  fuzz(200, averages_at_seeds, nullptr);
}

static kf_status compare(void *state, kf_progress progress, uint64_t *digest) {
  const trace_rows *traces = state;
  kf_trace_gap gap;
  KF_TRY(kf_compare_traces(traces[0].rows, traces[1].rows, &gap, &last_error));
  *digest = kf_hash(0, &gap, sizeof gap);
  return KF_OK;
}

TEST(any_allocation_for_pairing_may_fail) {
  trace_rows traces[2];
  fill(&traces[0]);
  fill(&traces[1]);
  CHECK(strike_everywhere(FAILED_ALLOCATION, (fallible_job){compare, nullptr, traces}) >= 2);
}
