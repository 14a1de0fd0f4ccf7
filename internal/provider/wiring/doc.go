// Package wiring holds all that our controllers add to upjet's. The generated controllers call it.
//
// # How it differs from a generated provider
//
// The flag --stock-wiring turns all of this off.
//
//   - --max-reconcile-rate is 1000 and not 10, and 16 reconciles of a kind work at once. One that waits on a
//     fault does not count. A hung call holds a worker, and a thousand busy ones would overload the API server.
//   - That rate limits the client's requests too, and both API groups share it. So one flag bounds the load.
//   - --creation-grace-period is 1 s and not 30 s, since it also delays the deletion of a new resource.
//   - An edit to a config wakes its resources and resets their backoff, so that a fault shows at once.
//   - A status write returns once the cache has it. The next reconcile could otherwise lose a conflict, and
//     wait for up to a minute.
//   - The end of an async create never overlaps with upjet's Connect for that resource: see below.
//   - A config's count of users can lag by 250 ms, and only usages of its own kind wake it. To count on each
//     new usage takes quadratic time.
//   - No Secret is cached, the cache has no managed fields, and GOGC is 50, to save memory.
//
// # Upstream behaviour that you may notice
//
//   - With --stock-wiring, an async create on the Plugin SDK client can make a duplicate with no restart. Upjet's
//     Connect sees that a resource has no ID yet, and then stores a state without one. If the create stores its ID
//     in between, the ID is lost. To see it, hang the creates of 200 Resources under --poll=1s and
//     --max-reconcile-rate=1000, and lift the fault. crossplane/upjet#632 reports such duplicates.
//   - During the retry of an async call that fails after a delay, a reconcile writes Synced=True, and the next
//     try waits for the poll.
//   - Once an async operation has succeeded, Synced can lose its observedGeneration. Upjet sets the condition
//     without one, and the reconciler then takes it as unchanged.
//   - Runtime v2.5 protects a usage only once its cache has it. So a resource whose first reconcile is its last,
//     as in create-pending, can be left with no usage finalizer.
package wiring
