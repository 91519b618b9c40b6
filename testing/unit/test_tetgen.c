#include "base/hash.h"
#include "faults.h"
#include "tetgen/tetgen.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_POINTS = 12, MOST_CELLS = 6, MOST_ATTRIBUTES = 3, ROOM = 8000 };

typedef struct {
  char text[ROOM];
  size_t size;
} text_file;

typedef struct {
  int points, cells, dimension, attributes[2], has_markers;
  double coordinates[MOST_POINTS][3], values[2][MOST_POINTS][MOST_ATTRIBUTES];
  int ids[MOST_CELLS][4];
  text_file files[2];
} sample;

[[gnu::format(printf, 2, 3)]] static void print(text_file *file, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  file->size += (size_t)vsnprintf(file->text + file->size, ROOM - file->size, format, arguments);
  va_end(arguments);
  CHECK(file->size < ROOM / 2);
}

static double put(text_file *file, double value) {
  const char *const gaps[] = {" ", " ", "   ", "\t", ", "};
  const int style = random_below(4);
  print(file, style == 0 ? "%.17e" : style == 1 ? "%+.17G" : "%.17g", value);
  print(file, "%s", ANY_OF(gaps));
  return value;
}

static void end_row(text_file *file) {
  const char *const ends[] = {"\n", "\n", "\r\n", "\r", "# 1 2\n", "\n\n \n#\n\t"};
  if (by_chance(0.1))
    print(file, "#%c 7\n", 0);
  print(file, "%s", ANY_OF(ends));
}

static double random_value() {
  const double value = random_between(-1, 1) * pow(10, random_below(40) - 20);
  return by_chance(0.3) ? round(value) : value;
}

static void make_sample(sample *made) {
  *made = (sample){};
  made->points = 1 + random_below(MOST_POINTS);
  made->cells = 1 + random_below(MOST_CELLS);
  made->dimension = 2 + random_below(2);
  made->has_markers = random_below(2);
  for (int f = 0; f < 2; f++)
    made->attributes[f] = random_below(MOST_ATTRIBUTES + 1);
  const int first = random_below(2);
  print(made->files, "%d %d %d %d", made->points, made->dimension, made->attributes[0],
        made->has_markers);
  print(made->files + 1, "%d %d %d", made->cells, made->dimension + 1, made->attributes[1]);
  for (int f = 0; f < 2; f++) {
    text_file *file = &made->files[f];
    for (int row = 0; row < (f ? made->cells : made->points); row++) {
      end_row(file);
      put(file, first + row);
      for (int i = 0; i < made->dimension + f; i++)
        if (f)
          made->ids[row][i] = (int)put(file, first + random_below(made->points)) - first;
        else
          made->coordinates[row][i] = put(file, random_value());
      for (int a = 0; a < made->attributes[f]; a++)
        made->values[f][row][a] = put(file, random_value());
      if (!f && made->has_markers)
        put(file, 3 - row);
    }
  }
}

/* From copies without spare room, so that the sanitizers see any read past their ends. */
static kf_status parse(const text_file files[2], kf_tetgen_mesh *mesh) {
  char *texts[2];
  for (int f = 0; f < 2; f++) {
    texts[f] = calloc(files[f].size + 1, 1);
    CHECK(texts[f]);
    memcpy(texts[f], files[f].text, files[f].size);
  }
  const kf_status status =
      kf_read_tetgen(kf_open_table("a.node", texts[0], files[0].size),
                     kf_open_table("a.ele", texts[1], files[1].size), mesh, &last_error);
  free(texts[0]);
  free(texts[1]);
  return status;
}

static bool is_read_exactly(void *context) {
  sample made;
  kf_tetgen_mesh mesh;
  make_sample(&made);
  CHECK_OK(parse(made.files, &mesh));
  const int corners = made.dimension + 1;
  CHECK(mesh.point_count == made.points && mesh.cell_count == made.cells &&
        mesh.points_per_cell == corners && !mesh.markers == !made.has_markers &&
        mesh.point_attribute_count == made.attributes[0] &&
        mesh.cell_attribute_count == made.attributes[1]);
  for (int i = 0; i < 3 * made.points; i++) {
    CHECK(mesh.points[i] == made.coordinates[i / 3][i % 3]);
    CHECK(!mesh.markers || mesh.markers[i / 3] == 3 - i / 3);
  }
  for (int i = 0; i < corners * made.cells; i++)
    CHECK(mesh.connectivity[i] == made.ids[i / corners][i % corners]);
  for (int f = 0; f < 2; f++)
    for (int a = 0; a < made.attributes[f]; a++)
      for (int row = 0; row < (f ? made.cells : made.points); row++)
        CHECK_EQUAL((f ? mesh.cell_attributes : mesh.point_attributes)[a][row],
                    made.values[f][row][a]);
  kf_tetgen_destroy(&mesh);
  return true;
}

TEST(random_tetgen_files_are_read_exactly) { fuzz(300, is_read_exactly, nullptr); }

static void mangle(text_file *file) {
  const char *const words[] = {"",
                               "",
                               "\n",
                               "\r",
                               "#",
                               "-",
                               ".",
                               "e",
                               "9",
                               "0",
                               "1 ",
                               " 6 ",
                               " 10 ",
                               "256",
                               "nan",
                               "inf",
                               "1e999",
                               "0x",
                               "\f",
                               "2147483648",
                               "99999999999999999999",
                               "\xef\xbb\xbf"};
  const char *word = ANY_OF(words);
  const size_t at = (size_t)(pow((double)file->size + 1, random_between(0, 1)) - 1);
  const size_t length = strlen(word) + by_chance(0.05); /* then with its zero byte */
  const size_t lost =
      (size_t)fmin(by_chance(0.1) ? ROOM : random_below(3), (double)(file->size - at));
  memmove(file->text + at + length, file->text + at + lost, file->size - at - lost);
  memcpy(file->text + at, word, length);
  file->size += length - lost;
}

static void give_middle_nodes(sample *made) {
  const int size = made->dimension == 3 ? 10 : 6;
  text_file *file = &made->files[1];
  file->size = 0;
  print(file, "1 %d\n1", size);
  for (int i = 0; i < size; i++)
    print(file, " %d", 1 + random_below(made->points));
}

static bool is_refused(void *context) {
  sample made;
  kf_tetgen_mesh mesh;
  make_sample(&made);
  if (by_chance(0.2))
    give_middle_nodes(&made);
  for (int changes = random_below(3); changes > 0; changes--)
    mangle(&ANY_OF(made.files));
  const kf_status status = parse(made.files, &mesh);
  if (status != KF_OK)
    CHECK_FAILS(status, KF_BAD_INPUT,
                strstr(last_error.message, "a.node, line") ? "a.node" : "a.ele");
  for (int i = 0; status == KF_OK && i < mesh.cell_count * mesh.points_per_cell; i++) {
    CHECK(mesh.connectivity[i] >= 0 && mesh.connectivity[i] < mesh.point_count);
    CHECK(isfinite(mesh.points[3 * mesh.connectivity[i] + i % 3]));
  }
  kf_tetgen_destroy(&mesh);
  return status != KF_OK;
}

TEST(a_fuzzed_tetgen_file_gives_a_sound_mesh_or_is_named) {
  CHECK_NEAR(fuzz(2000, is_refused, nullptr), 0.6, 0.25);
}

static kf_status read_files(void *state, kf_progress progress, uint64_t *digest) {
  kf_tetgen_mesh mesh;
  const kf_status status = parse(state, &mesh);
  if (status == KF_OK)
    *digest = kf_hash(0, mesh.points, 3 * sizeof(double) * (size_t)mesh.point_count);
  kf_tetgen_destroy(&mesh);
  return status;
}

TEST(any_allocation_for_a_tetgen_file_may_fail) {
  text_file files[2] = {};
  print(&files[0], "3 2 2 1\n0 0 0 5 6 1\n1 1 0 5 6 1\n2 0 1 5 6 1\n");
  print(&files[1], "1 3 1\n0 0 1 2 7\n");
  CHECK_EQUAL(strike_everywhere(FAILED_ALLOCATION, (fallible_job){read_files, nullptr, files}), 6);
}
