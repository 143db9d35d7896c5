import FastCGI
import Foundation
import Testing

/// The web server's end of a connection, written from the FastCGI specification.
final class Client {
    struct Reply {
        var head: [String] = []
        var body: [UInt8] = []
        var isEnded = false

        var status: Int? { head.first.flatMap { Int($0.dropFirst("Status: ".count).prefix(3)) } }
        var text: String { String(decoding: body, as: UTF8.self) }
    }

    private enum RecordType: UInt8 {
        case begin = 1
        case end = 3
        case parameters, input, output
    }

    private let file: FileHandle

    private init(socket: Int32) {
        var patience = timeval(tv_sec: 30, tv_usec: 0)
        setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, socklen_t(MemoryLayout<timeval>.size))
        file = FileHandle(fileDescriptor: socket, closeOnDealloc: true)
    }

    convenience init(to dispatcher: Dispatcher) {
        var ends: [Int32] = [0, 0]
        socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue), 0, &ends)
        self.init(socket: ends[0])
        dispatcher.admit(socket: ends[1])
    }

    /// To a Unix socket with a short name.
    convenience init(toListener listener: Int32) throws {
        self.init(socket: socket(AF_UNIX, Int32(SOCK_STREAM.rawValue), 0))
        var (address, size) = (sockaddr(), socklen_t(MemoryLayout<sockaddr>.size))
        getsockname(listener, &address, &size)
        try #require(connect(file.fileDescriptor, &address, size) == 0)
    }

    /// The bytes of a request, with an id of two bytes, that asks for its connection to be kept.
    static func encode(_ uri: String, body: [UInt8] = []) -> [UInt8] {
        let name = Array("REQUEST_URI".utf8)
        let pair: [UInt8] = [UInt8(name.count), UInt8(uri.utf8.count)] + name + Array(uri.utf8)
        var bytes = record(.begin, [0, 1, 1, 0, 0, 0, 0, 0]) + record(.parameters, pair) + record(.parameters, [])
        for start in stride(from: 0, to: body.count, by: 30000) {
            bytes += record(.input, Array(body[start...].prefix(30000)))
        }
        return bytes + record(.input, [])
    }

    @discardableResult
    func send(_ uri: String, body: [UInt8] = []) -> Client { write(Self.encode(uri, body: body)) }

    @discardableResult
    func write(_ bytes: [UInt8]) -> Client {
        _ = Glibc.send(file.fileDescriptor, bytes, bytes.count, Int32(MSG_NOSIGNAL))
        return self
    }

    /// Reads until the application closes the connection.
    func reply() throws -> Reply {
        let bytes = Array(try file.readToEnd() ?? Data())
        var (reply, output, start) = (Reply(), [UInt8](), 0)
        while start < bytes.count {
            let size = Int(bytes[start + 4]) * 256 + Int(bytes[start + 5])
            let isOurs = bytes[start + 2] == 1 && bytes[start + 3] == 2
            let type = isOurs ? RecordType(rawValue: bytes[start + 1]) : nil
            if type == .output { output += bytes[(start + 8)...].prefix(size) }
            reply.isEnded = type == .end
            start += 8 + size + Int(bytes[start + 6])
        }
        guard let gap = output.firstRange(of: Array("\r\n\r\n".utf8)) else { return reply }
        reply.head = String(decoding: output[..<gap.lowerBound], as: UTF8.self).components(separatedBy: "\r\n")
        reply.body = Array(output[gap.upperBound...])
        return reply
    }

    private static func record(_ type: RecordType, _ content: [UInt8]) -> [UInt8] {
        let header: [UInt8] = [1, type.rawValue, 1, 2, UInt8(content.count / 256), UInt8(content.count % 256), 0, 0]
        return header + content
    }
}
