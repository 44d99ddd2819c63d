#!/usr/bin/env bash
# Runs a solve through a real Slurm of one node, cancels a task on the way, and verifies the proof.
# Usage, as root: try_slurm.sh HEXPROOF ['SIZE MOVES']
# It needs Debian's slurmctld, slurmd, slurm-client and munge. Its daemons, key and files are its own.
set -euo pipefail
hexproof=$(realpath "$1")
position=${2:-8 c3}
port=${SLURM_TRIAL_PORT:-26817}
home=$(mktemp -d)
chmod 755 "$home"
daemons=()
clean_up() {
    status=$?
    [ "$status" = 0 ] || tail -n 20 "$home"/*.log >&2
    [ -z "${array:-}" ] || scancel --quiet "$array" || true
    [ "${#daemons[@]}" = 0 ] || kill "${daemons[@]}" 2>/dev/null
    wait
    rm -rf "$home"
}
trap clean_up EXIT
cd "$home"

# Runs a command until it succeeds, for at most so many seconds.
await() {
    local end=$((SECONDS + $1))
    shift
    until "$@"; do
        [ "$SECONDS" -lt "$end" ] || { echo "error: gave up waiting for: $*" >&2 && exit 1; }
        sleep 0.2
    done
}
is_up() { [ "$(sinfo --noheader --format=%T 2>/dev/null)" = idle ]; }
is_drained() { [ -z "$(squeue --noheader)" ]; }
field() { "$hexproof" jobs status job --json | grep -o "\"$1\":\"[a-z_]*\"" | cut -d'"' -f4; }

mkdir state spool
export SLURM_CONF=$home/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=trial
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket=$home/munge.socket
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=4096
PartitionName=all Nodes=ALL Default=YES State=UP
END
(umask 077 && head -c 1024 /dev/urandom >munge.key)
munged --foreground --key-file=munge.key --socket="$home/munge.socket" --pid-file=munge.pid \
    --seed-file=munge.seed >munged.log 2>&1 &
daemons+=($!)
await 10 test -S munge.socket
slurmctld -D >slurmctld.log 2>&1 &
daemons+=($!)
slurmd -D >slurmd.log 2>&1 &
daemons+=($!)
await 60 is_up

for pass in $(seq 20); do
    split=$("$hexproof" jobs split job "$position" --json)
    [ "$(field next)" != merge ] || break
    script=$(echo "$split" | grep -o '"script":"[^"]*"' | cut -d'"' -f4)
    array=$(sbatch --parsable "$script")
    echo "Submitted $script as array $array."
    if [ "$pass" = 1 ]; then
        hardest=$(echo "$split" | grep -o '"tasks":\[[0-9]*' | cut -d[ -f2)
        await 60 test -s "job/tasks/$hardest.checkpoint"
        scancel "${array}_0"
    fi
    await 3600 is_drained
    if [ "$pass" = 1 ]; then
        grep "Task $hardest: stopped" "job/logs/$hardest.log" ||
            { echo "error: task $hardest ended before it was cancelled; give a harder position" >&2 && exit 1; }
    fi
    "$hexproof" jobs status job
done
"$hexproof" jobs merge job
"$hexproof" verify job/merged.proof --position "$position"
