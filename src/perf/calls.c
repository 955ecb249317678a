#include "perf/calls.h"

#include "perf/hash.h"
#include "perf/wire.h"

/* The cache finds a call from the hash of its stack. The hash's low bits choose a slot, which holds
 * its high bits, to check a hit, and the call's number, which is below CALL_ROOM. The numbering
 * starts again at CALL_LIMIT, so that it never gets there. */
enum { CACHE_SLOTS = 1 << 19, CALL_ROOM = 1 << 23, CALL_LIMIT = CALL_ROOM / 2 };

/* Each address is hashed with a number for its place in the stack, and those lie this far apart.
 * The step is huge and odd, so that two nearby addresses cannot swap places and hash the same. */
#define PLACE_STEP UINT64_C(0x6a09e667f3bcc909)

/* Most samples differ from an earlier one in no more than their innermost few calls. */
enum { CALLS_PREFETCHED = 4 };

void calls_init(struct calls *calls, struct resolver *resolver)
{
	*calls = (struct calls){resolver, .cache = xcalloc(CACHE_SLOTS, sizeof *calls->cache)};
}

/* Returns 0 if the cache does not have the hash. */
static uint32_t recall(const struct calls *calls, uint64_t hash)
{
	uint64_t slot = calls->cache[hash % CACHE_SLOTS];
	return slot / CALL_ROOM == hash / CALL_ROOM ? slot % CALL_ROOM : 0;
}

static void remember(struct calls *calls, uint64_t hash, uint32_t call)
{
	if (call < CALL_ROOM)
		calls->cache[hash % CACHE_SLOTS] = hash - hash % CALL_ROOM + call;
}

static uint32_t add_call(struct calls *calls, uint32_t caller, uint32_t frame)
{
	array_push(&calls->resolver->batch->calls, (struct decoded_call){caller, frame});
	return ++calls->count;
}

void calls_push(struct calls *calls, struct call_stack *stack, uint32_t frame)
{
	*stack = (struct call_stack){add_call(calls, stack->call, frame),
				     hash_add(stack->hash, frame)};
}

/* Returns, for each address, the hash that the stack will have once that has been pushed. */
static const uint64_t *hashes_of(struct calls *calls, uint64_t hash,
				 const struct mappings *mappings, struct text addresses)
{
	uint64_t *hashes = array_reserve(&calls->hashes, addresses.length / WORD);
	hash = hash_add(hash_add(hash, calls->generation), mappings->hash);
	/* The hash of a stack is a sum of one hash for each address. Those do not depend on each
	 * other, so the processor can work on several at once. */
	uint64_t place = hash;
	for (size_t i = addresses.length / WORD; i-- > 0; place += PLACE_STEP)
		hashes[i] = hash += hash_add(place, word_at(addresses, i));
	return hashes;
}

void calls_prefetch(struct calls *calls, const struct mappings *mappings, struct text addresses)
{
	const uint64_t *hashes = hashes_of(calls, 0, mappings, addresses);
	for (size_t i = 0; i < MIN_OF(addresses.length / WORD, (size_t)CALLS_PREFETCHED); i++)
		__builtin_prefetch(&calls->cache[hashes[i] % CACHE_SLOTS]);
}

void calls_push_returns(struct calls *calls, struct call_stack *stack,
			const struct mappings *mappings, struct text addresses)
{
	size_t count = addresses.length / WORD;
	if (count == 0)
		return;
	const uint64_t *hashes = hashes_of(calls, stack->hash, mappings, addresses);
	size_t unseen = 0;
	uint32_t seen = 0;
	while (unseen < count && !(seen = recall(calls, hashes[unseen])))
		unseen++;
	*stack = (struct call_stack){seen ? seen : stack->call, hashes[0]};
	while (unseen-- > 0) {
		uint32_t frame =
			resolver_frame(calls->resolver, mappings, word_at(addresses, unseen), true);
		stack->call = add_call(calls, stack->call, frame);
		remember(calls, hashes[unseen], stack->call);
	}
}

void calls_start_batch(struct calls *calls)
{
	if (calls->count > CALL_LIMIT) {
		calls_forget(calls);
		calls->count = 0;
	}
	calls->resolver->batch->calls_before = calls->count;
}

void calls_forget(struct calls *calls)
{
	calls->generation++;
}

void calls_free(struct calls *calls)
{
	free(calls->cache);
	array_free(&calls->hashes);
}
