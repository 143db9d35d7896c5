// The loops of a deflate that matches only whole RGB pixels. ISA-L makes its Huffman codes.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#pragma clang assume_nonnull begin

enum {
    /// How far back deflate can refer, in bytes.
    PKWindow = 32768,
    /// Bytes that a buffer needs to spare, because reads and writes are wide. They do not sway the result.
    PKSlack = 320,
    PKColorSlots = 1 << 12,
    PKPairSlots = 1 << 13,
};

/// Where each colour, and each pair of colours, was last seen, with a slot to spare for filling up a batch. Start from
/// zeroes.
typedef struct {
    uint32_t colors[PKColorSlots + 1];
    union {
        uint16_t pairs[PKPairSlots + 1];
        /// In their place with AVX2.
        uint32_t longPairs[PKPairSlots];
    };
    /// The position in the stream at which `colors` was last cleared.
    size_t epoch;
} PKSightings;

/// A literal pixel, a repeat of earlier pixels, or the start of a row.
typedef uint32_t PKToken;

/// The instructions to use, from the slowest to the quickest. All give the same bytes.
typedef enum __attribute__((enum_extensibility(closed))) : uint8_t {
    PKInstructionsPortable,
    PKInstructionsAVX2,
    PKInstructionsAVX512,
} PKInstructions;

/// The quickest that this processor has. It has the slower ones too.
PKInstructions pk_best_instructions(void);

/// Writes opaque `pixels` as an unfiltered PNG `row`, `position` bytes into the stream, and as up to `width + 1`
/// tokens, whose end it returns. The window must lie before the row, and `PKSlack` bytes after it and after the tokens.
PKToken *pk_tokenise_row(PKToken *tokens, PKSightings *sightings, const uint32_t *pixels, uint8_t *row,
                         ptrdiff_t width, size_t position, PKInstructions instructions);

/// Adds a sample of the tokens to a `struct isal_huff_histogram`.
void pk_count_tokens(void *histogram, const PKToken *tokens, ptrdiff_t count);

/// The most bytes that `pk_write_block` writes.
ptrdiff_t pk_block_bound(ptrdiff_t tokens);

/// Writes the tokens in the codes of a `struct isal_hufftables`, as whole bytes of a deflate stream. Returns their end.
uint8_t *pk_write_block(uint8_t *out, const void *codes, const PKToken *tokens, ptrdiff_t count, bool isLast,
                        PKInstructions instructions);

#pragma clang assume_nonnull end
