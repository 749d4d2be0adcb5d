package io.sentin8.cron.queue;

import io.sentin8.cron.json.JsonObject;

/** The other end of a lease request. */
public interface Worker {
    /** Answers a request that did not wait. */
    void answer(JsonObject reply);

    /** Answers after a wait, in which the worker may have hung up. */
    void answerIfThere(JsonObject reply, Runnable otherwise);

    void refuse(RuntimeException failure);
}
