# toolforge jobs load biasbot/deploy/jobs.yaml
# Paths start from the tool's home. Commands run under sh, so `exec` lets SIGTERM reach the bot.

- name: nightly
  # The time budget, in minutes, lets the run publish and end by itself before the timeout, in seconds.
  command: exec biasbot/.venv/bin/biasbot run --publish --time-budget 330
  image: python3.13
  schedule: "@daily"
  timeout: 21600
  mem: 3Gi
  cpu: "2"
  mount: all
  emails: onfailure

# A job that never starts sends no mail; this one fails when the last good run is too old.
- name: watchdog
  command: exec biasbot/.venv/bin/biasbot status
  image: python3.13
  schedule: "@daily"
  timeout: 600
  mount: all
  emails: onfailure

- name: logrotate
  command: logrotate --state .logrotate.state biasbot/deploy/logrotate.conf
  image: mariadb  # the stock image that has logrotate
  schedule: "@weekly"
  timeout: 600
  mount: all
  emails: onfailure
