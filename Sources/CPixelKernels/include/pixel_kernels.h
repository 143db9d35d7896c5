// The innermost pixel loops. They are C because Swift cannot choose a vector width at run time.
// A pixel is premultiplied 0xAARRGGBB. Callers check all sizes, and words are little-endian.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#pragma clang assume_nonnull begin

// Blending

#define PK_BLEND_MODES(X) \
    X(Normal) X(Multiply) X(Screen) X(Overlay) X(Darken) X(Lighten) X(ColorDodge) X(ColorBurn) X(SoftLight) \
    X(HardLight) X(Difference) X(Exclusion) X(Hue) X(Saturation) X(Color) X(Luminosity) X(Clear) X(Copy) \
    X(SourceIn) X(SourceOut) X(SourceAtop) X(DestinationOver) X(DestinationIn) X(DestinationOut) \
    X(DestinationAtop) X(Xor) X(PlusDarker) X(PlusLighter)
#define PK_CASE(name) PKBlend##name,
typedef enum __attribute__((enum_extensibility(closed))) { PK_BLEND_MODES(PK_CASE) } PKBlend;

/// Whether a transparent source leaves the backdrop as it is.
static inline bool pk_ignores_transparency(PKBlend mode) {
    return mode != PKBlendClear && mode != PKBlendCopy && mode != PKBlendSourceIn && mode != PKBlendSourceOut &&
           mode != PKBlendDestinationIn && mode != PKBlendDestinationAtop;
}

/// backdrop = mix(backdrop, mode(source × alpha, backdrop), coverage)
void pk_blend(uint32_t *backdrop, const uint32_t *source, const uint8_t *_Nullable coverage, ptrdiff_t count,
              PKBlend mode, float alpha);

// Resampling. A sample is 32 bits: a pixel or a float.

/// `pk_weigh_*` and `pk_paint_ramp` round their count up to a multiple of this, so their buffers need as many to spare.
enum { PKBlock = 16 };
/// What the weights of `pk_weigh_*` add up to.
enum { PKWeightSum = 1 << 14 };

/// The weighted sum of `taps` rows, kept within the range of what was summed.
void pk_weigh_pixels(uint32_t *out, const uint32_t *_Nonnull const *_Nonnull rows, const int16_t *weights,
                     ptrdiff_t taps, ptrdiff_t count);
/// The same for floats. NaNs are left out, and the result is NaN where they carry most of the weight.
void pk_weigh_values(uint32_t *out, const uint32_t *_Nonnull const *_Nonnull rows, const int16_t *weights,
                     ptrdiff_t taps, ptrdiff_t count);

/// Turns the `rows` × `columns` samples of `in` into `columns` × `rows`.
void pk_transpose(uint32_t *out, ptrdiff_t outStride, const uint32_t *in, ptrdiff_t inStride, ptrdiff_t rows,
                  ptrdiff_t columns);

typedef struct {
    /// Row-major; NULL stands for a tile full of `blank`.
    const uint32_t *_Nullable const *_Nonnull tiles;
    int32_t columns, rows, side;
    uint32_t blank;
    /// A row-major homography from output to mosaic coordinates.
    const double *projection;
    bool nearest;
} PKWarp;

/// The most outputs of one call.
enum { PKWarpRun = 32 };

/// `count` outputs from (x, y) rightwards, each the mean of `across` × `down` bicubic probes.
void pk_warp_pixels(uint32_t *out, const PKWarp *warp, double x, double y, int count, int across, int down);
void pk_warp_values(uint32_t *out, const PKWarp *warp, double x, double y, int count, int across, int down);

// Fields

/// The most pixels across or down a patch, and the most cells.
enum { PKPatchSide = 64, PKWindowSide = 256 };

typedef enum __attribute__((enum_extensibility(closed))) {
    PKInterpolationNearest,
    PKInterpolationLinear,
    PKInterpolationCubic,
} PKInterpolation;

/// A rectangle of pixels over a window of at least 4 × 4 cells.
typedef struct {
    int32_t width, height, columns, rows;
    /// The column and row at its north-west, north-east, south-west and south-east corners.
    float x[4], y[4];
} PKPatch;

/// The value at the centre of each pixel.
void pk_sample_cells(float *out, ptrdiff_t stride, const float *cells, PKPatch patch, PKInterpolation interpolation);
/// Whether all have the same bits.
bool pk_are_alike(const float *cells, ptrdiff_t count);

enum { PKPlotSide = 16 };
/// A NaN that no arithmetic makes. A plot that is really full of it only loses a short cut.
static const uint32_t PKVariedPlot = UINT32_MAX;
/// For each plot of a square of cells, row by row: the bits that all its cells have, or `PKVariedPlot`.
void pk_survey_plots(uint32_t *plots, const float *cells, ptrdiff_t side);

/// Positions on a straight line through a grid of at least 2 × 2 cells. Beyond it, its outermost cells go on.
typedef struct {
    int32_t columns, rows;
    float x, y, stepX, stepY;
} PKCellRun;

/// Adds to each of `count` values the bilinear value at its position.
void pk_add_along(float *values, ptrdiff_t count, const float *cells, PKCellRun run);
/// Makes each value NaN where the cell that holds its position is.
void pk_copy_gaps_along(float *values, ptrdiff_t count, const float *cells, PKCellRun run);

// Filters

/// On straight colour, clamped at each step: saturate, multiply by `brightness`, then c × gain + offset.
void pk_adjust(uint32_t *pixels, ptrdiff_t count, float saturation, float brightness, float gain, float offset);

/// A box blur down `rows` rows of `PKBlock` pixels. The two rows just past `radius` count as `fringe`, 0 to 1.
void pk_box_blur(uint32_t *out, const uint32_t *in, ptrdiff_t rows, ptrdiff_t radius, float fringe);

// Palettes

/// Up to 256 colours, arranged for `pk_nearest`. Start from zeroes.
typedef struct {
    int16_t channels[4][256];
    int32_t biases[256];
    int32_t count;
} PKPalette;

void pk_add_color(PKPalette *palette, uint32_t pixel);
/// The index of the nearest colour. Transparent, translucent and opaque pixels keep to their own kind, if there is any.
uint8_t pk_nearest(const PKPalette *palette, uint32_t pixel);

/// A table of colours has 256 pixels, and then the same again channel by channel, which `pk_finish_table` writes.
enum { PKTableSize = 512 };
void pk_finish_table(uint32_t *colors);
/// The colour of each index.
void pk_look_up(uint32_t *out, const uint8_t *indices, const uint32_t *colors, ptrdiff_t count);
/// Numbers the pixels of rows `width` wide by their colours. False if they have more than 256.
bool pk_index_colors(uint8_t *indices, uint32_t *colors, const uint32_t *pixels, ptrdiff_t count, ptrdiff_t width);
/// The columns of a row from `first` up to `end`.
typedef struct { uint16_t first, end; } PKExtent;
/// For each row, some columns outside which it has only the index `blank`.
void pk_find_extents(PKExtent *extents, const uint8_t *indices, ptrdiff_t width, ptrdiff_t height, uint8_t blank);
/// The highest index.
uint8_t pk_highest(const uint8_t *indices, ptrdiff_t count);

// Formats

/// The bits that any pixel has, and those that all have.
typedef struct { uint32_t any, all; } PKBits;
PKBits pk_common_bits(const uint32_t *pixels, ptrdiff_t count);

/// Whether no channel of two pixels differs by more than about four levels.
static inline bool pk_are_close(uint32_t a, uint32_t b) { return ((a - b + 0x04040404) & 0xF8F8F8F8) == 0; }

/// Of the changes of colour along some rows. Start from zeroes.
typedef struct {
    ptrdiff_t count;
    /// Those to a close colour, and those to a colour that was not seen lately.
    ptrdiff_t slightCount, novelCount;
} PKChanges;
enum { PKSeenBits = 13 };
/// Adds a row's. `seen` is a table of recent colours, of `1 << PKSeenBits` slots that are zero at first.
void pk_count_changes(PKChanges *changes, uint32_t *seen, const uint32_t *row, ptrdiff_t width);

void pk_premultiply(uint32_t *pixels, ptrdiff_t count);
/// Three bytes a pixel, red first, as it would look on white.
void pk_pack_rgb(uint8_t *out, const uint32_t *pixels, ptrdiff_t count);
/// Four straight bytes a pixel, red first.
void pk_pack_rgba(uint8_t *out, const uint32_t *pixels, ptrdiff_t count);
/// PNG's Paeth filter. Both rows must have `step` zero bytes before them.
void pk_paeth(uint8_t *out, const uint8_t *row, const uint8_t *above, ptrdiff_t count, ptrdiff_t step);

/// The values from `start` up to `end`, over which one premultiplied pixel shades into another.
typedef struct {
    float start, end;
    uint32_t from, to;
} PKRampSegment;

/// The segments rise from minus infinity to infinity.
void pk_paint_ramp(uint32_t *out, const float *values, ptrdiff_t count, const PKRampSegment *segments,
                   ptrdiff_t segmentCount, uint32_t noData);

#pragma clang assume_nonnull end
