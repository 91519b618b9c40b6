/* The vector loops of cpu_spline.c, which includes this once for each precision. They work on
   copies of their jobs, which no store can alias. */

static void KF_TYPED(find_slopes)(const kf_slope_job *shared, kf_range range) {
  const kf_slope_weights weights = *shared->weights;
  kf_slope_job job = *shared;
  job.weights = &weights;
#pragma GCC ivdep /* NOLINT(clang-diagnostic-unknown-pragmas) */
  for (int64_t i = range.begin; i < range.end; i++)
    ((KF_REAL *)job.slopes)[i] = KF_TYPED(kf_slope)(&job, i);
}

/* Writes whole cache lines without reading them first. Returns where it stopped. */
KF_INLINE int64_t KF_TYPED(stream_blend)(const kf_blend_job *job, kf_range range) {
#ifdef __AVX2__
  enum { LINE = 64 / sizeof(KF_REAL) };
  KF_REAL *result = job->result;
  for (; (uintptr_t)(result + range.begin) % 64 == 0 && range.begin + LINE <= range.end;
       range.begin += LINE) {
    alignas(64) KF_REAL line[LINE];
#pragma omp simd
    for (int i = 0; i < LINE; i++)
      line[i] = KF_TYPED(kf_blend)(job, range.begin + i);
    for (int half = 0; half < 2; half++)
      _mm256_stream_si256((__m256i *)(result + range.begin) + half, ((__m256i *)line)[half]);
  }
  _mm_sfence();
#endif
  return range.begin;
}

static void KF_TYPED(blend)(const kf_blend_job *shared, kf_range range) {
  const kf_blend_job job = *shared;
  if ((size_t)job.count * sizeof(KF_REAL) > LARGEST_CACHED_BLEND)
    range.begin = KF_TYPED(stream_blend)(&job, range);
#pragma GCC ivdep /* NOLINT(clang-diagnostic-unknown-pragmas) */
  for (int64_t i = range.begin; i < range.end; i++)
    ((KF_REAL *)job.result)[i] = KF_TYPED(kf_blend)(&job, i);
}

/* A gap too small to square still leaves a trace. */
KF_INLINE void KF_TYPED(square_gaps)(kf_comparison job, bool blends, bool is_lenient,
                                     kf_range values, KF_REAL *restrict squares) {
  for (int64_t i = values.begin; i < values.end; i++) {
    const KF_REAL rebuilt =
        blends ? KF_TYPED(kf_blend)(&job.blend, i) : ((const KF_REAL *)job.blend.values[0])[i];
    const KF_REAL truth = ((const KF_REAL *)job.truth)[i];
    const KF_REAL gap = rebuilt - truth;
    const bool counts = is_lenient ? __builtin_islessgreater(rebuilt, truth)
                                   : (rebuilt != truth) & ((rebuilt == rebuilt) | (truth == truth));
    squares[i - values.begin] = counts ? gap * gap + FLT_MIN : 0;
  }
}

KF_INLINE kf_deviation KF_TYPED(sum_tuples)(const KF_REAL *squares, int components,
                                            kf_range tuples) {
  KF_REAL worst = 0, sum = 0;
#pragma omp simd reduction(max : worst) reduction(+ : sum)
  for (int64_t tuple = 0; tuple < tuples.end - tuples.begin; tuple++) {
    /* NOLINTBEGIN(clang-analyzer-core.uninitialized.Assign): square_gaps filled these */
    KF_REAL squared = squares[tuple * components];
    for (int i = 1; i < components; i++)
      squared += squares[tuple * components + i];
    /* NOLINTEND(clang-analyzer-core.uninitialized.Assign) */
    worst = squared > worst ? squared : worst;
    sum += squared;
  }
  return (kf_deviation){worst, sum, tuples};
}

static kf_deviation KF_TYPED(compare)(const kf_comparison *job, kf_range tuples) {
  alignas(64) KF_REAL squares[BATCH_VALUES];
  const kf_range values = {tuples.begin * job->components, tuples.end * job->components};
  if (job->blend.slopes[0])
    job->is_lenient ? KF_TYPED(square_gaps)(*job, true, true, values, squares)
                    : KF_TYPED(square_gaps)(*job, true, false, values, squares);
  else
    job->is_lenient ? KF_TYPED(square_gaps)(*job, false, true, values, squares)
                    : KF_TYPED(square_gaps)(*job, false, false, values, squares);
  return job->components == 1   ? KF_TYPED(sum_tuples)(squares, 1, tuples)
         : job->components == 3 ? KF_TYPED(sum_tuples)(squares, 3, tuples)
                                : KF_TYPED(sum_tuples)(squares, job->components, tuples);
}

#undef KF_REAL
#undef KF_TYPED
