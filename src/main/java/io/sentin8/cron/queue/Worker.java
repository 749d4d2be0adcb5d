package io.sentin8.cron.queue;

import io.sentin8.cron.json.JsonObject;

/** The other end of a lease request. */
public interface Worker {
    /** Answers with no jobs. */
    void answer(JsonObject reply);

    /** Answers with jobs, which go back if the worker has hung up or the reply cannot be written. */
    void answerIfThere(JsonObject reply, Runnable otherwise);

    void refuse(RuntimeException failure);
}
