package io.sentin8.cron.console;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.queue.Queues;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;

@Named
@RequestScoped
public class QueuesPage implements ConsolePage<Page<Queues.Queue>> {

    @Inject
    Queues queues;

    @Override
    public Page<Queues.Queue> load(PageRequest request) {
        return queues.list(request.access(), request.page(filters()));
    }
}
