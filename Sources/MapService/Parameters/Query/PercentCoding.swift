import Hashing
import Support

/// The escapes of URLs and forms.
enum PercentCoding {
    struct Fault: Error {
        /// The rest of a sentence that starts with a parameter's name.
        let description: String
    }

    static func encode(_ bytes: some Sequence<UInt8>, keeping isKept: (UInt8) -> Bool) -> String {
        var encoded: [UInt8] = []
        for byte in bytes {
            if isKept(byte) { encoded.append(byte) } else { encoded += "%\(Digest.hex([byte]).uppercased())".utf8 }
        }
        return String(decoding: encoded, as: UTF8.self)
    }

    /// A percent sign that ends a number, as in `alpha:60%`, stands for itself.
    static func decode(_ bytes: ArraySlice<UInt8>, plusIsSpace: Bool = true) throws(Fault) -> String {
        let decoded = try self.bytes(in: bytes, plusIsSpace: plusIsSpace)
        guard let text = try? String(copying: UTF8Span(validating: decoded.span)) else {
            let shown = Spelling.quoted(encode(decoded.prefix(80)) { Unicode.ASCII.isASCII($0) })
            throw Fault(description: "is \(shown), which is not valid UTF-8; encode text as UTF-8, so ü as %C3%BC.")
        }
        return text
    }

    static func bytes(in bytes: ArraySlice<UInt8>, plusIsSpace: Bool = true) throws(Fault) -> [UInt8] {
        var decoded: [UInt8] = []
        decoded.reserveCapacity(bytes.count)
        var index = bytes.startIndex
        while index < bytes.endIndex {
            let byte = bytes[index]
            index += 1
            if byte != UInt8(ascii: "%") {
                decoded.append(plusIsSpace && byte == UInt8(ascii: "+") ? UInt8(ascii: " ") : byte)
            } else if index + 1 < bytes.endIndex, let high = digit(bytes[index]), let low = digit(bytes[index + 1]) {
                decoded.append(high << 4 | low)
                index += 2
            } else if decoded.last?.isASCIIDigit == true,
                index == bytes.endIndex || "|%+ ".utf8.contains(bytes[index])
            {
                decoded.append(byte)
            } else {
                let escape = Spelling.quoted(String(decoding: bytes[(index - 1)...].prefix(3), as: UTF8.self))
                throw Fault(description: "has the broken percent escape \(escape); write a percent sign as %25.")
            }
        }
        return decoded
    }

    private static func digit(_ byte: UInt8) -> UInt8? {
        switch byte {
        case UInt8(ascii: "0")...UInt8(ascii: "9"): byte - UInt8(ascii: "0")
        case UInt8(ascii: "A")...UInt8(ascii: "F"): byte - UInt8(ascii: "A") + 10
        case UInt8(ascii: "a")...UInt8(ascii: "f"): byte - UInt8(ascii: "a") + 10
        default: nil
        }
    }
}
