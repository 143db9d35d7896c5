/// Keeps a large value on the heap until it is changed, so that a copy of what holds it retains one object and not
/// each of the value's strings and arrays.
@propertyWrapper
@usableFromInline
package struct Boxed<Value> {
    @usableFromInline
    final class Storage {
        @usableFromInline var value: Value

        @inlinable init(_ value: Value) { self.value = value }
    }

    @usableFromInline var storage: Storage

    @inlinable package init(wrappedValue: Value) { storage = Storage(wrappedValue) }

    @inlinable package var wrappedValue: Value {
        _read { yield storage.value }
        _modify {
            if !isKnownUniquelyReferenced(&storage) { storage = Storage(storage.value) }
            yield &storage.value
        }
    }

    /// The box itself, for another holder to share.
    @inlinable package var projectedValue: Boxed { self }
}

/// Storage that is shared is never changed.
extension Boxed: @unchecked Sendable where Value: Sendable {}
