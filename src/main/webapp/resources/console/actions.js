// The way from a button to its action: the ticked rows, the question, and the one form that posts it.
(() => {
  const NAMES_SHOWN = 5;
  const form = one('#act');

  function showSelection() {
    const count = all('.pick-one:checked').length;
    if (one('#selection')) {
      one('#selection').hidden = count === 0;
      one('#selection b').textContent = `${count} selected`;
    }
  }

  function nameOf(ticked) {
    const names = ticked.map(box => box.dataset.name);
    const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '';
    return names.length === 1 ? names[0] : `${names.length} ${one('#selection').dataset.noun}: ${names.slice(0, NAMES_SHOWN).join(', ')}${more}`;
  }

  function pausesOf(ticked) {
    const reasons = [...new Set(ticked.map(box => box.dataset.reason).filter(Boolean))];
    return reasons.length === 0 ? '' : `Paused for ${reasons.map(reason => `“${reason}”`).join(', ')}.`;
  }

  function act(button) {
    const {action, object = '', plan = '', group = '', name, detail, question} = button.dataset;
    const ticked = object || plan ? [] : all('.pick-one:checked');
    form.elements.command.value = action;
    form.elements.objects.value = object || ticked.map(box => box.value).join(' ');
    form.elements.plan_token.value = plan;
    form.elements.group.value = group;
    form.elements.note.value = '';
    if (!question) {
      one('#confirm').click();
      return;
    }
    const asksWhy = action.startsWith('pause');
    one('#question').textContent = `${question.replace('%s', () => name || nameOf(ticked))} ${detail || (action === 'resume' ? pausesOf(ticked) : '')}`;
    one('#note').hidden = !asksWhy;
    one('#confirm span').textContent = button.title;
    one('#confirm').classList.toggle('danger', button.classList.contains('danger'));
    PF('ask').show();
    if (asksWhy) {
      form.elements.note.focus();
    }
  }

  document.addEventListener('click', ({target}) => {
    if (target.closest('[data-action]')) {
      act(target.closest('[data-action]'));
    }
  });

  document.addEventListener('input', ({target}) => {
    if (target.matches('.pick-all')) {
      all('.pick-one').forEach(box => box.checked = target.checked);
    }
    showSelection();
  });

  addEventListener('pageshow', showSelection);
})();
