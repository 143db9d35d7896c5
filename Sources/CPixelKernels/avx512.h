// AVX-512's registers as vectors that C's operators work on.
#pragma once
#include <immintrin.h>

#include "tokens.h"

typedef VECTOR(uint8_t, 64) Bytes;
typedef VECTOR(uint16_t, 32) Words;
typedef VECTOR(uint32_t, 16) Longs;
typedef VECTOR(uint64_t, 8) Quads;
#define ZMM(vector) ((__m512i)(vector))

#define SIXTEEN_FROM(n) \
    n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7, n + 8, n + 9, n + 10, n + 11, n + 12, n + 13, n + 14, n + 15
static const Bytes byteLanes = {SIXTEEN_FROM(0), SIXTEEN_FROM(16), SIXTEEN_FROM(32), SIXTEEN_FROM(48)};
static const Words wordLanes = {SIXTEEN_FROM(0), SIXTEEN_FROM(16)};

INLINE AVX512 __m512i load(const void *from) { return _mm512_loadu_si512(from); }
INLINE AVX512 void store(void *to, __m512i vector) { _mm512_storeu_si512(to, vector); }

INLINE AVX512 Bytes permuted(Bytes table, Bytes indices) {
    return (Bytes)_mm512_permutexvar_epi8(ZMM(indices), ZMM(table));
}
