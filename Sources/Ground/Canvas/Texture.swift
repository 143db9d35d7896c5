import CPixelKernels
import Raster

/// A picture that repeats, as the pattern of an area or a line.
package final class Texture {
    /// Its size in pixels before scale.
    let width, height: Double
    let kernel: PKTexture

    /// Nil for an empty picture.
    package init?(_ picture: Picture, pixelRatio: Double) {
        guard picture.width > 0, picture.height > 0, pixelRatio > 0 else { return nil }
        let count = picture.width * picture.height
        let pixels = UnsafeMutablePointer<UInt32>.allocate(capacity: count + Int(PKBlock))
        picture.copy(fromRow: 0, count: count, to: pixels)
        kernel = PKTexture(pixels: pixels, width: Int32(picture.width), height: Int32(picture.height))
        width = Double(picture.width) / pixelRatio
        height = Double(picture.height) / pixelRatio
    }

    deinit { kernel.pixels?.deallocate() }
}

extension UInt32 {
    /// Every channel of a premultiplied pixel times `share` / 255.
    @inline(__always)
    func scaled(by share: UInt32) -> UInt32 {
        let even = (self & 0x00FF_00FF) &* share &+ 0x0080_0080
        let odd = (self >> 8 & 0x00FF_00FF) &* share &+ 0x0080_0080
        return (even &+ (even >> 8 & 0x00FF_00FF)) >> 8 & 0x00FF_00FF | (odd &+ (odd >> 8 & 0x00FF_00FF)) & 0xFF00_FF00
    }

    @inline(__always)
    mutating func cover(with ink: UInt32) { self = ink &+ scaled(by: 255 &- ink >> 24) }
}

/// From 0 to 255, for a share from 0 to 1. What is not a number is 0.
@inline(__always)
func level(of share: Double) -> UInt32 {
    share > 0 ? share < 1 ? UInt32(truncatingIfNeeded: Int(share * 255 + 0.5)) : 255 : 0
}

/// From 0 to 1, easing in and out.
@inline(__always)
func smoothStep(_ value: Double) -> Double {
    let share = value > 0 ? min(value, 1) : 0
    return share * share * (3 - 2 * share)
}
