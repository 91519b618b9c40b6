/* Times the blend beside a plain copy on the same device: `spline_bench CPU` or `spline_bench
 * CUDA`. */
#include "cuda_device.h"
#include "device/cpu_device.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { ARRAYS = 5, REPEATS = 30 };

static kf_error error;

static void require(kf_status status) {
  if (status == KF_OK)
    return;
  (void)fprintf(stderr, "%s\n", error.message);
  exit(EXIT_FAILURE);
}

/* In GB/s, read and written. The copies go through as much memory as the blends do. */
static double measure(kf_device *device, void *arrays[ARRAYS], int64_t count, bool blends) {
  const size_t bytes = sizeof(float) * (size_t)count;
  const kf_blend_job job = {false,
                            count,
                            {arrays[0], arrays[1]},
                            {arrays[2], arrays[3]},
                            arrays[4],
                            {0.5, {0.1, -0.1}, 0},
                            0};
  float last;
  const double start = omp_get_wtime();
  for (int i = 0; i < REPEATS; i++)
    require(blends ? device->blend(device, &job, 1, &error)
                   : device->copy(device, arrays[(2 * i + 1) % ARRAYS], arrays[2 * i % ARRAYS],
                                  bytes, &error));
  require(device->download(device, &last, arrays[4], sizeof last, &error));
  return (blends ? ARRAYS : 2) * (double)bytes * REPEATS / (omp_get_wtime() - start) / 1e9;
}

static void compare(kf_device *device, int64_t points) {
  const int64_t count = 6 * points;
  float *values = malloc(sizeof(float) * (size_t)count);
  void *arrays[ARRAYS];
  if (!values)
    exit(EXIT_FAILURE);
  for (int64_t i = 0; i < count; i++)
    values[i] = (float)(i % 1000);
  for (int i = 0; i < ARRAYS; i++) {
    require(device->allocate(device, sizeof(float) * (size_t)count, &arrays[i], &error));
    require(device->upload(device, KF_WORK_QUEUE, arrays[i], values, sizeof(float) * (size_t)count,
                           &error));
  }
  double best[2] = {0, 0};
  for (int turn = 0; turn < 6; turn++)
    best[turn % 2] = fmax(measure(device, arrays, count, turn % 2), best[turn % 2]);
  printf("%s, %lld points with one vector array: blending moves %.1f GB/s, %.0f %% of copying\n",
         device->name, (long long)points, best[1], 100 * best[1] / best[0]);
  for (int i = 0; i < ARRAYS; i++)
    device->release(device, arrays[i]);
  free(values);
}

int main(int argc, char **argv) {
  kf_device *device;
  require(argc > 1 && strcmp(argv[1], "CUDA") == 0
              ? kf_open_cuda(&device, &error)
              : kf_open_cpu(kf_widest_instruction_set(), &device, &error));
  compare(device, 1000000);
  compare(device, 10000000);
  device->close(device);
  return EXIT_SUCCESS;
}
