#include "base/hash.h"
#include "faults.h"
#include "model/control_stream.h"
#include "model/loops.h"
#include "model/slab.h"
#include "model/survivors.h"
#include "model/writer.h"
#include "motions.h"

#include <stdlib.h>

enum { MOST_RECORDS = 2 * MOST_MOTION_STEPS };

typedef struct {
  const motion *made;
  kf_act_shape shape;
  kf_bytes records[MOST_RECORDS];
  int count, fetches;
  size_t bytes;
} archive;

static kf_status skip_skeleton(void *context, kf_skeleton *skeleton, const kf_kinship *kinship,
                               kf_error *error) {
  return KF_OK;
}

static kf_status put_record(void *context, kf_span record, kf_error *error) {
  archive *to = context;
  CHECK(to->count < MOST_RECORDS);
  to->bytes += record.size;
  return kf_append(&to->records[to->count++], record.data, record.size, error);
}

static kf_status end_act(void *context, const kf_act_summary *act, kf_error *error) {
  archive *to = context;
  to->shape = act->shape;
  CHECK_EQUAL(kf_record_count(act->shape), to->count);
  return KF_OK;
}

static kf_status fetch(void *context, int64_t record, kf_span *bytes, kf_error *error) {
  archive *from = context;
  CHECK(record < from->count);
  from->fetches++;
  *bytes = kf_span_of(from->records[record]);
  return KF_OK;
}

/* A window of 0 is the default's. */
static kf_status store_watched(motion *made, double tolerance, int window, kf_progress progress,
                               archive *to) {
  kf_write_options options = kf_default_write_options();
  options.tolerance = tolerance;
  if (window > 0)
    options.small_series_bytes = options.window_bytes =
        (size_t)window *
        (kf_channel_bytes(&made->channels[0]) + kf_channel_bytes(&made->channels[1]) + 1);
  *to = (archive){.made = made};
  if (!made->series)
    KF_TRY(open_series(made, 0));
  return kf_write_model(made->series, &options,
                        (kf_model_sink){skip_skeleton, put_record, end_act, to}, progress,
                        &last_error);
}

static kf_status store(motion *made, double tolerance, int window, archive *to) {
  return store_watched(made, tolerance, window, (kf_progress){}, to);
}

static void clear(archive *stored) {
  for (int i = 0; i < stored->count; i++)
    free(stored->records[i].data);
}

static kf_stored_act act_of(archive *stored) {
  return (kf_stored_act){
      stored->shape, stored->made->channels, stored->made->times, {fetch, stored}};
}

static kf_status decode_all(archive *stored) {
  const kf_stored_act act = act_of(stored);
  kf_decoder *decoder;
  const void *const *values;
  KF_TRY(kf_decoder_create(&act, nullptr, &decoder, &last_error));
  kf_status status = KF_OK;
  for (int step = 0; step < act.shape.step_count; step++) { /* it goes on after a failure */
    const kf_status of_step = kf_decode_step(decoder, step, &values, &last_error);
    status = status == KF_OK ? of_step : status;
  }
  kf_decoder_destroy(decoder);
  return status;
}

/* The furthest that a tuple of the step is from `values`, or with null from the first step. */
static double furthest(const motion *made, int c, int step, const void *values) {
  const int components = made->channels[c].components;
  double worst = 0;
  for (int64_t first = 0; first < kf_value_count(&made->channels[c]); first += components) {
    double squared = 0;
    for (int64_t i = first; i < first + components; i++) {
      const double truth = value_in_motion(made, c, step, i);
      const double other = values ? kf_value_in(values, c == 1, i) : value_in_motion(made, c, 0, i);
      CHECK(!values || (isnan(truth) == isnan(other) && !(c == 1 && other < 0)));
      squared += isnan(truth - other) ? 0 : pow(truth - other, 2);
    }
    worst = fmax(sqrt(squared), worst);
  }
  return worst;
}

static void check_bound(archive *stored, double tolerance) {
  const motion *made = stored->made;
  const kf_stored_act act = act_of(stored);
  kf_decoder *decoder;
  CHECK_OK(kf_decoder_create(&act, nullptr, &decoder, &last_error));
  double errors[MOTION_CHANNELS] = {}, changes[MOTION_CHANNELS] = {};
  for (int turn = 0; turn < made->step_count; turn++) {
    const int step = (turn * 401 + 3) % made->step_count; /* all, out of order */
    const void *const *values;
    CHECK_OK(kf_decode_step(decoder, step, &values, &last_error));
    for (int c = 0; c < MOTION_CHANNELS; c++) {
      errors[c] = fmax(furthest(made, c, step, values[c]), errors[c]);
      changes[c] = fmax(furthest(made, c, step, nullptr), changes[c]);
      CHECK(step > 0 || furthest(made, c, 0, values[c]) == 0);
    }
  }
  for (int c = 0; c < MOTION_CHANNELS; c++)
    CHECK(errors[c] <= tolerance * changes[c]);
  kf_decoder_destroy(decoder);
}

/* With outliers and NaN, and a stretch of noise. */
static motion *make_rough_motion(int points, int steps) {
  motion *made = make_motion(points, steps);
  for (int i = 0; i < 6; i++)
    set_in_motion(made, i % 2, (int)random_between(0, steps), (int)random_between(0, points),
                  i < 2 ? NAN : random_between(0, 1));
  for (int64_t i = 0, step = steps / 2; i < points; i++)
    set_in_motion(made, 0, (int)step, i,
                  value_in_motion(made, 0, (int)step, i) + random_between(0, 0.1));
  return made;
}

TEST(a_model_keeps_the_bound_on_random_motions) {
  const double tolerances[] = {0, 1e-9, 1e-6, 1e-3, 1e-3, 0.1};
  for (int round = 0; round < 36; round++) {
    motion *made =
        make_rough_motion((int)exp(random_between(0, 7.3)), (int)exp(random_between(0, 4.5)));
    const double tolerance = tolerances[round % COUNT_OF(tolerances)];
    archive stored;
    CHECK_OK(store(made, tolerance, round / 6 % 2 * (int)random_between(4, 20), &stored));
    check_bound(&stored, tolerance);
    clear(&stored);
    destroy_motion(made);
  }
}

static motion *make_one_mode(int points, int steps) {
  motion *made = make_motion(points, steps);
  for (int step = 0; step < steps; step++)
    for (int64_t i = 0; i < 3 * (int64_t)points; i++) {
      set_in_motion(made, 0, step, i, pow(made->times[step], 3) * sin((double)i / 3000));
      set_in_motion(made, 1, step, i / 3, 1.5);
    }
  return made;
}

TEST(a_model_of_one_mode_is_small_and_a_step_fetches_only_its_own_records) {
  motion *made = make_one_mode(700, 200);
  archive stored;
  CHECK_OK(store(made, 1e-3, 20, &stored));
  CHECK_EQUAL(made->reads, 200 + 20);
  CHECK(stored.bytes < kf_channel_bytes(&made->channels[0]) / 4);
  check_bound(&stored, 1e-3);
  const kf_stored_act act = act_of(&stored);
  kf_decoder *decoder;
  const void *const *values;
  stored.fetches = 0;
  CHECK_OK(kf_decoder_create(&act, (bool[]){true, false}, &decoder, &last_error));
  CHECK_OK(kf_decode_step(decoder, 150, &values, &last_error));
  CHECK(values[0] && !values[1] && stored.fetches == 4);
  CHECK_OK(kf_decode_step(decoder, 151, &values, &last_error));
  CHECK_EQUAL(stored.fetches, 5);
  kf_decoder_destroy(decoder);
  clear(&stored);
  destroy_motion(made);
}

TEST(a_model_does_not_depend_on_the_threads) {
  motion *made = make_rough_motion(KF_SLAB_TUPLES + 300, 9);
  const int threads = omp_get_max_threads();
  static archive stored[2];
  for (int i = 0; i < 2; i++) {
    omp_set_num_threads(1 + 2 * i);
    CHECK_OK(store(made, 1e-3, 6, &stored[i]));
  }
  omp_set_num_threads(threads);
  check_bound(&stored[1], 1e-3);
  for (int i = 0; i < stored[0].count; i++)
    CHECK(stored[0].records[i].size == stored[1].records[i].size &&
          !memcmp(stored[0].records[i].data, stored[1].records[i].data, stored[0].records[i].size));
  clear(&stored[0]);
  clear(&stored[1]);
  destroy_motion(made);
}

TEST(a_model_decodes_to_the_same_bits_with_every_instruction_set) {
  enum { LENGTH = 101, RANK = 7 };
  int16_t modes[RANK * LENGTH];
  float weights[RANK], origin[LENGTH], rows[2][LENGTH] = {{}}, values[2][LENGTH];
  for (int i = 0; i < RANK * LENGTH; i++) {
    modes[i] = (int16_t)random_between(INT16_MIN, INT16_MAX);
    weights[i % RANK] = origin[i % LENGTH] = (float)random_between(-1, 1);
  }
  for (int i = 0; i < 2; i++) {
    const kf_model_loops *loops = i ? kf_widest_model_loops() : &kf_model_scalar;
    loops->add_modes(modes, LENGTH, RANK, weights, rows[i]);
    loops->from_row(&(kf_scaling){false, LENGTH, origin, 1e-4}, rows[i], 0, values[i]);
  }
  for (int i = 0; i < LENGTH; i++)
    CHECK_EQUAL(values[0][i], values[1][i]);
}

/* Changes what a frame holds and packs it again, so that no checksum shields the decoder. */
static void mutate_frame(kf_span frame, kf_bytes *mutant) {
  const int32_t odd[] = {0, 1, -1, 2, 3, 64, 65, 255, 256, 513, 16384, INT32_MAX, INT32_MIN};
  kf_word_reader reader = {};
  if (frame.size > 0)
    CHECK_OK(kf_unpack_words(frame, INT32_MAX, &reader, &last_error));
  kf_bytes words = {};
  CHECK_OK(kf_append(&words, reader.words, 4 * (size_t)reader.count, &last_error));
  free(reader.words);
  for (int extra = random_between(0, 1) < 0.2 ? 40 : 1; extra > 0 && reader.count < 3; extra--)
    CHECK_OK(kf_put_word(&words, odd[(int)random_between(0, 9)], &last_error));
  for (int changes = (int)random_between(1, 4); changes > 0; changes--) {
    /* The first words steer most. */
    const double reach = pow((double)words.size / 4, random_between(0, 1.5));
    int32_t *word = (int32_t *)words.data + (size_t)random_between(0, reach) % (words.size / 4);
    *word = random_between(0, 1) < 0.7 ? odd[(int)random_between(0, COUNT_OF(odd))] : *word ^ 1;
  }
  if (random_between(0, 1) < 0.2)
    words.size = 4 * (size_t)random_between(0, (double)words.size / 4);
  CHECK_OK(kf_pack_words(words, mutant, &last_error));
  free(words.data);
}

static kf_bytes mutate_record(const archive *stored, int record) {
  const int count = record < MOTION_CHANNELS ? 1 : MOTION_CHANNELS;
  kf_span spans[MOTION_CHANNELS];
  kf_bytes frames[MOTION_CHANNELS] = {{}}, mutant = {};
  CHECK_OK(kf_split_record(kf_span_of(stored->records[record]), count, spans, &last_error));
  const int chosen = (int)random_between(0, count + 0.3);
  for (int i = 0; i < count; i++)
    if (i == chosen)
      mutate_frame(spans[i], &frames[i]);
    else
      CHECK_OK(kf_append(&frames[i], spans[i].data, spans[i].size, &last_error));
  CHECK_OK(kf_join_frames(frames, count, 1, &mutant, &last_error));
  if (chosen == count && mutant.size > 0)
    mutant.data[(size_t)random_between(0, fmin((double)mutant.size, 30))] ^=
        1 << (int)random_between(0, 8);
  for (int i = 0; i < count; i++)
    free(frames[i].data);
  return mutant;
}

static bool is_called_damaged(void *context) {
  archive *stored = context;
  const int record = by_chance(0.5) ? random_below(stored->count) : 2 + random_below(2);
  const kf_bytes right = stored->records[record];
  stored->records[record] = mutate_record(stored, record);
  const kf_status status = decode_all(stored);
  if (status != KF_OK)
    CHECK_FAILS(status, KF_BAD_INPUT, "The file is damaged");
  free(stored->records[record].data);
  stored->records[record] = right;
  return status != KF_OK;
}

TEST(a_fuzzed_model_is_decoded_or_called_damaged) {
  const int threads = omp_get_max_threads();
  omp_set_num_threads(1);
  motion *made = make_rough_motion(300, 14);
  archive stored;
  CHECK_OK(store(made, 1e-2, 8, &stored));
  CHECK_NEAR(fuzz(1500, is_called_damaged, &stored), 0.55, 0.35);
  omp_set_num_threads(threads);
  clear(&stored);
  destroy_motion(made);
}

static kf_status write_records(void *state, kf_progress progress, uint64_t *digest) {
  archive stored;
  const kf_status status = store_watched(state, 1e-2, 5, progress, &stored);
  for (int i = 0; i < stored.count && status == KF_OK; i++)
    if (stored.records[i].size > 0)
      *digest = kf_hash(*digest, stored.records[i].data, stored.records[i].size);
  clear(&stored);
  return status;
}

TEST(writing_a_model_may_run_out_of_memory_or_be_cancelled_anywhere) {
  motion *made = make_rough_motion(260, 8);
  CHECK(strike_everywhere(FAILED_ALLOCATION, (fallible_job){write_records, close_series, made}) >
        100);
  CHECK(strike_everywhere(CANCELLATION, (fallible_job){write_records, close_series, made}) > 5);
  destroy_motion(made);
}

typedef struct {
  kf_stored_act act;
  kf_decoder *decoder;
  kf_control_stream *stream;
  float first[3][6];
} reading;

static kf_status read_steps(void *state, kf_progress progress, uint64_t *digest) {
  static const int64_t from[] = {31, 2}, to[] = {0, 2};
  static const kf_control_request request = {0, from, to, 2};
  reading *work = state;
  const kf_stream_plan plan = {work->act, &request, 1, 3, 3, work->first[0]};
  if (!work->decoder)
    KF_TRY(kf_decoder_create(&work->act, nullptr, &work->decoder, &last_error));
  if (!work->stream)
    KF_TRY(kf_control_stream_create(&plan, &work->stream, &last_error));
  for (int step = 6; step >= 0; step -= 3) {
    const void *const *values;
    const float *controls;
    KF_TRY(kf_decode_step(work->decoder, step, &values, &last_error));
    KF_TRY(kf_controls_at(work->stream, step, &controls, &last_error));
    for (int c = 0; c < MOTION_CHANNELS; c++)
      *digest = kf_hash(*digest, values[c], kf_channel_bytes(&work->act.channels[c]));
    *digest = kf_hash(*digest, controls, sizeof work->first);
  }
  return KF_OK;
}

static void end_reading(void *state) {
  reading *work = state;
  kf_decoder_destroy(work->decoder);
  kf_control_stream_destroy(work->stream);
  *work = (reading){work->act};
}

TEST(any_allocation_for_reading_a_model_may_fail) {
  motion *made = make_rough_motion(260, 8);
  archive stored;
  CHECK_OK(store(made, 1e-2, 5, &stored));
  reading work = {act_of(&stored)};
  CHECK(strike_everywhere(FAILED_ALLOCATION, (fallible_job){read_steps, end_reading, &work}) > 30);
  clear(&stored);
  destroy_motion(made);
}

TEST(a_models_streamed_controls_are_the_splines) {
  motion *made = make_motion(40, 30);
  archive stored;
  CHECK_OK(store(made, 0, 7, &stored));
  const int64_t from[] = {31, 2}, to[] = {0, 2};
  float first[3][6] = {{}, {7, 8, 9}}, expected[3][6] = {{}, {7, 8, 9}};
  kf_control_request request = {0, from, to, 2, nullptr, expected[0]};
  const kf_stream_plan plan = {act_of(&stored), &request, 1, 3, 3, first[0]};
  kf_control_stream *stream;
  playback play;
  CHECK_OK(kf_control_stream_create(&plan, &stream, &last_error));
  CHECK_OK(start_playback(&play, made, nullptr, nullptr, false));
  for (int turn = 0; turn < 30; turn++) {
    const float *controls;
    CHECK_OK(kf_controls_at(stream, turn * 7 % 30, &controls, &last_error));
    CHECK_OK(kf_gather_controls(play.spline, kf_spline_keys(play.spline), turn * 7 % 30,
                                &made->skeleton, &request, 1, &last_error));
    for (int i = 0; i < 18; i++)
      CHECK_EQUAL(controls[i], expected[i / 6][i % 6]);
  }
  end_playback(&play);
  kf_control_stream_destroy(stream);
  clear(&stored);
  destroy_motion(made);
}

TEST(a_models_cells_and_faces_are_checked) {
  int32_t offsets[] = {0, 3, 5}, points[] = {0, 1, 2, 2, 3}, faces[] = {2, 3, 0, 1, 2, 2, 1, 3};
  const kf_cell_list cells = {{offsets, KF_INT32, 1, 3}, {points, KF_INT32, 1, 5}};
  CHECK_OK(kf_check_cells(cells, 4, &last_error));
  CHECK_FAILS(kf_check_cells(cells, 3, &last_error), KF_BAD_INPUT, "not there");
  offsets[1] = 6;
  CHECK_FAILS(kf_check_cells(cells, 4, &last_error), KF_BAD_INPUT, "do not add up");
  CHECK_OK(kf_check_faces((kf_array){faces, KF_INT32, 1, 8}, 1, 4, &last_error));
  for (int fault = 0; fault < 3; fault++)
    CHECK_FAILS(kf_check_faces((kf_array){faces, KF_INT32, 1, 8 - (fault == 0)}, 1 + (fault == 1),
                               4 - (fault == 2), &last_error),
                KF_BAD_INPUT, "polyhedra");
}
