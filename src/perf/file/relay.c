#include "perf/file/relay.h"

#include <pthread.h>

enum { RELAY_BATCHES = 8 };

struct relay {
	struct perf_sink onward;
	pthread_t thread;
	struct perf_batch batches[RELAY_BATCHES]; /* a ring */

	pthread_mutex_t lock; /* guards the rest */
	pthread_cond_t changed;
	size_t given, taken;
	bool finished;
};

static void give(void *context, struct perf_batch *batch)
{
	struct relay *relay = context;
	pthread_mutex_lock(&relay->lock);
	while (relay->given - relay->taken == RELAY_BATCHES)
		pthread_cond_wait(&relay->changed, &relay->lock);
	struct perf_batch *slot = &relay->batches[relay->given++ % RELAY_BATCHES];
	struct perf_batch spent = *slot;
	*slot = *batch;
	*batch = spent;
	pthread_cond_signal(&relay->changed);
	pthread_mutex_unlock(&relay->lock);
}

static void *pass_on(void *argument)
{
	struct relay *relay = argument;
	pthread_mutex_lock(&relay->lock);
	while (relay->taken < relay->given || !relay->finished) {
		if (relay->taken == relay->given) {
			pthread_cond_wait(&relay->changed, &relay->lock);
			continue;
		}
		struct perf_batch *batch = &relay->batches[relay->taken % RELAY_BATCHES];
		pthread_mutex_unlock(&relay->lock);
		relay->onward.take(relay->onward.context, batch);
		pthread_mutex_lock(&relay->lock);
		relay->taken++;
		pthread_cond_signal(&relay->changed);
	}
	pthread_mutex_unlock(&relay->lock);
	return NULL;
}

static void relay_free(struct relay *relay)
{
	for (size_t i = 0; i < RELAY_BATCHES; i++)
		perf_batch_free(&relay->batches[i]);
	pthread_cond_destroy(&relay->changed);
	pthread_mutex_destroy(&relay->lock);
	free(relay);
}

struct relay *relay_start(struct perf_sink *sink)
{
	struct relay *relay = xcalloc(1, sizeof *relay);
	relay->onward = *sink;
	pthread_mutex_init(&relay->lock, NULL);
	pthread_cond_init(&relay->changed, NULL);
	if (pthread_create(&relay->thread, NULL, pass_on, relay) != 0) {
		relay_free(relay);
		return NULL;
	}
	*sink = (struct perf_sink){give, relay, sink->stop};
	return relay;
}

void relay_finish(struct relay *relay)
{
	if (!relay)
		return;
	pthread_mutex_lock(&relay->lock);
	relay->finished = true;
	pthread_cond_signal(&relay->changed);
	pthread_mutex_unlock(&relay->lock);
	pthread_join(relay->thread, NULL);
	relay_free(relay);
}
