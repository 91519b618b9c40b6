/* Everything in this folder is compiled twice: as C for the CPU and as CUDA for the GPU. It uses
   only correctly rounded operations and no fused multiply-add, so both give the same bits. */
#ifndef KF_KERNELS_PORTABLE_H
#define KF_KERNELS_PORTABLE_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __CUDACC__
#define KF_INLINE static __device__ __forceinline__
#define KF_FUNCTION static __device__ __forceinline__
#define KF_UNROLL _Pragma("unroll")
#define KF_KEEP_LOOP _Pragma("unroll 1")
/* Hides where a pointer leads, so that its object takes no registers. */
#define KF_KEEP_IN_MEMORY(pointer) asm volatile("" : "+l"(pointer))
#define KF_TAKE_TICKET(counter) atomicAdd(counter, 1ULL)
#else
#define KF_INLINE static inline __attribute__((always_inline))
#define KF_FUNCTION static inline
#define KF_UNROLL _Pragma("GCC unroll 12")
#define KF_KEEP_LOOP
#define KF_KEEP_IN_MEMORY(pointer) (void)0
#define KF_TAKE_TICKET(counter) ((*(counter))++)
#endif

#endif
