package io.sentin8.cron.console;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.target.Target;
import io.sentin8.cron.target.Targets;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;

@Named
@RequestScoped
public class TargetsPage implements ConsolePage<Page<Target>> {

    @Inject
    Targets targets;

    @Override
    public Page<Target> load(PageRequest request) {
        return targets.list(request.access(), request.page(filters()));
    }
}
