import CPosix
import Foundation

/// An open file or socket, closed with its last reference.
package final class Descriptor: Sendable {
    let number: Int32

    package init(_ number: Int32) { self.number = number }

    deinit { close(number) }

    /// A file in memory that holds `bytes` and can be handed to another process.
    convenience init(memoryFile name: String, bytes: [UInt8]) throws {
        self.init(try PoolError.check(posix_memory_file(name), to: "create shared memory"))
        try FileHandle(fileDescriptor: number).write(contentsOf: bytes)
    }

    /// All of a file. It leaves alone the file's position, which processes share.
    func contents() throws -> [UInt8] {
        var status = stat()
        try PoolError.check(fstat(number, &status), to: "read shared memory")
        var bytes = [UInt8](repeating: 0, count: status.st_size)
        guard pread(number, &bytes, status.st_size, 0) == status.st_size else {
            throw PoolError(cannot: "read shared memory", code: errno)
        }
        return bytes
    }

    /// Waits until one of `descriptors` can be read, or `seconds` have passed.
    @discardableResult
    static func waitToRead(_ descriptors: [Descriptor], seconds: Double) -> Bool {
        var watched = descriptors.map { pollfd(fd: $0.number, events: Int16(POLLIN), revents: 0) }
        return poll(&watched, nfds_t(watched.count), Int32((seconds * 1000).rounded(.up))) > 0
    }
}
