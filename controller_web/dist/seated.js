import{$ as tt,A as bt,D as r,E as N,F as kt,G as X,H as Q,I as de,J as xt,K as Z,M as h,N as $e,O as k,P as S,Q as $,R,S as ot,T as fe,V as st,X as he,Y as ge,Z as ye,_ as f,aa as be,b as _,ba as ke,c as H,ca as xe,d as G,da as vt,e as D,ea as Tt,f as l,fa as ve,g,h as ie,ha as Te,i as y,j as I,ja as Se,k as B,ka as _e,l as ue,la as Ce,m as U,ma as St,n as K,o as me,oa as Me,p as pe,q as Gt,r as x,s as F,t as L,u as ht,v as j,w as T,x as gt,y as O,z as yt}from"./shared.js";var Mn=1e3,Ft=null;function Oe(){let t=I();(t?.phase==="playing"||t?.phase==="round_over")&&t.me.id!==void 0&&!t.paused?Ft??=navigator.wakeLock?On():wn():(Ft?.(),Ft=null)}function On(){let t=()=>navigator.wakeLock.request("screen").catch(()=>null),e=t(),n=()=>{e=e.then(o=>o&&!o.released?o:t())};return addEventListener("click",n),()=>{removeEventListener("click",n),e.then(o=>o?.release())}}function wn(){let t=Object.assign(document.createElement("canvas"),{width:16,height:16}),e=()=>t.getContext("2d")?.fillRect(0,0,t.width,t.height);e();let n=t.captureStream?.();if(!n)return()=>{};let o=document.createElement("video");Object.assign(o,{className:"awake",muted:!0,playsInline:!0,srcObject:n}),o.setAttribute("aria-hidden","true"),document.documentElement.append(o);let s=()=>{e(),navigator.audioSession&&R&&o.muted&&(n.addTrack(R.createMediaStreamDestination().stream.getTracks()[0]),Object.assign(o,{muted:!1,srcObject:new MediaStream(n)})),o.paused&&o.play().catch(()=>{})};s();let a=setInterval(s,Mn);return addEventListener("click",s),()=>{clearInterval(a),removeEventListener("click",s);for(let c of n.getTracks())c.stop();o.srcObject=null,o.remove()}}var Bn=350,Ln=1500,Be=t=>t==="uno"||t.startsWith("catch");function rt(t){let e=t.me.moves??[];return g.sent||g.settling?e.filter(Be):e}var q=(t,e)=>t.filter(n=>n.split(" ")[1]===e&&!Be(n)),V=({me:t})=>!!t.moves?.some(e=>e.startsWith("play")),et=({me:t,table:e,paused:n})=>!n&&(e?.exposed===t.seat||!!t.held&&e?.exposed===null&&!!t.moves?.includes("uno"));async function _t(t,e,n){if(st([12]),g.sent)return;let o={key:e},s=f("move",{move:t,holding:g.view?.me.hand?.length});y({sent:o,picking:null,notice:null,...n});let a=g.view?.me.id;xt(({topic:c,player:u=a})=>c!=="host"&&u===a),await s,g.sent===o&&y({sent:null})}function Le(t,e){e.detail<2&&_t(t)}var we=0;function jt(t,e){st([12]),f("move",{move:t},e),!(t!=="uno"||!g.view?.me.shared)&&(clearTimeout(we),we=setTimeout(()=>y({caller:null}),Ln),y({caller:e}))}function Ae(t,e,n){let o=n.detail>0||n.type==="pointerup";if(g.sent||g.settling&&o)return;let s=q(t.me.moves??[],e.card);if(s.length===0)return An(t,e.card,n);if(s.length>1)return y({picking:e,notice:null});_t(s[0],e.key,o?{settling:!0}:{}),o&&setTimeout(()=>y({settling:!1}),Bn)}function An(t,e,n){Wt(n.currentTarget,{marginLeft:["0","-6px","6px","-3px","0"]});for(let[o,s]of Object.entries(t.me.unplayable??{}))s.includes(e)&&ue(`refusal.${o}`)}function Wt(t,e){t instanceof Element&&!matchMedia("(prefers-reduced-motion: reduce)").matches&&t.animate(e,{duration:320,easing:"ease-out"})}var Dt=()=>K("hints")==="on";function Y(t,e){return Dt()&&e.includes(t.me.hint??"")?{"data-hint":"","aria-describedby":"hint"}:{}}function Ie(t,e){let{picking:n,reveal:o}=g,s=t.me.moves??[],{players:a}=t.room;if(t.paused)return l`<${Ut} key="paused" title=${Q(t)}><div class="buttons">${at(t)}</div><//>`;let c=n?q(s,n.card):s.filter(d=>d.startsWith("color"));if(c.length>0){let d=n&&n.card[0]!=="W",b=w=>{let v=w.slice(w.lastIndexOf(" ")+1),C=()=>_t(w,n?.key);if(!d)return l`<button data-color=${v} onClick=${C} ...${Y(t,[w])}>${h(`suit/${v}`)}${r(`color.${v}`)}</button>`;let M="ABCDEFGHIJ".indexOf(v),[{name:E},W]=[a[M],e.counts[M]];return l`<button aria-label="${E}: ${r("play.cards",{count:W})}" onClick=${C} ...${Y(t,[w])}>
        <span class="face">${k(a[M])}<b class="count">${W}</b></span>${S(a[M])}</button>`};return l`<${Ut} key=${n?.key??"opening"} title=${r(d?"pick.swap":"pick.color")}
      onClose=${n&&(()=>y({picking:null}))}>
      <div class=${d?"targets":"colors"}>${c.map(b)}</div><//>`}if(!o)return null;let[u,i]=[a[o.seat]?.name,o.verdict],m=()=>{be(),i&&xt(({key:d,player:b})=>d==="told.challenge_lost"&&b===t.me.id)},p=i?.seat===t.me.seat?"told.challenge_lost":"told.found_bluff";return l`<${Ut} key="reveal" title=${r("play.reveal",{name:u})} onClose=${m} says=${i&&p}>
    ${i&&l`<p class="verdict">${r(p,{name:u,count:i.cards})}</p>`}
    <div class="revealed" tabindex="0">${o.hand.map(d=>l`<span>${h(`card/${d}`,N(d))}</span>`)}</div><//>`}function at(t){let e=T(t)&&t.paused==="restarted",n=()=>y({sheet:"new_match"});return l`<button class="primary" onClick=${()=>f("resume")}>${r("paused.resume")}</button>
    ${e&&l`<button class="quiet" aria-haspopup="dialog" onClick=${n}>${r("sheet.new_match")}</button>`}`}function Ut({title:t,onClose:e,says:n,children:o}){let s=D(null);return G(()=>{g.sheet||s.current?.focus({preventScroll:!0})},[]),G(()=>{let a=c=>c.key==="Escape"&&!g.sheet&&e?.();return addEventListener("keydown",a,!0),()=>removeEventListener("keydown",a,!0)}),l`<div class="over" onClick=${a=>a.target===a.currentTarget&&e?.()}>
    <${Z} omit=${n} />
    <section class="panel" role="dialog" aria-labelledby="panel" tabindex="-1" ref=${s}>
      <div class="heading">
        <h2 id="panel">${t}</h2>
        ${e&&l`<button class="round" aria-label=${r("close")} onClick=${e}>${$("close")}</button>`}
      </div>
      ${o}
    </section>
  </div>`}var qt=t=>t&&l`<em class="mark">${r("rule.changed")}</em>`;function P(t,e,n,{changed:o,about:s=r(`${t}.about`)}={}){return l`<label class="row setting ${o?"changed":""}">
    <span class="grow"><b id=${t}>${r(t)}</b> ${qt(o)} <small id="${t}.about">${s}</small></span>
    <input type="checkbox" role="switch" checked=${e} aria-labelledby=${t} aria-describedby="${t}.about"
      onChange=${a=>n(a.currentTarget.checked)} />
  </label>`}function lt(t,e,n,o,s,{changed:a,about:c}={}){return l`<div class="row setting choice ${a?"changed":""}">
    <span class="grow"><label for=${t}>${r(t)}</label> ${qt(a)}</span>
    <select id=${t} value=${e} aria-describedby=${c&&`${t}.about`}
      onChange=${u=>s(n[u.currentTarget.selectedIndex])}>
      ${n.map(u=>l`<option value=${u}>${o(u)}</option>`)}</select>
    ${c&&l`<small id="${t}.about">${c}</small>`}
  </div>`}function Vt(t,e,{changed:n,about:o}){return l`<div class="row setting choice ${n?"changed":""}">
    <span class="grow"><b>${t}</b> ${qt(n)}</span> <span class="value">${e}</span> <small>${o}</small></div>`}var ct=({team:t})=>t!==null&&r("player.team",{number:t+1});function Ct({view:t,children:e}){let{room:n,me:o,table:s}=t,a=({id:i,name:m,bot:p})=>{let d=()=>L(t,i)?tt(i):f("remove",{player:i}),b=i===g.removing;return l`${b&&l`<button class="danger" onClick=${d}>${r("player.sure")}</button>`}
      <button class="round" aria-label=${b?r("cancel"):r("player.remove",{name:m})}
        onClick=${p?d:()=>y({removing:b?null:i})}>${$("close")}</button>`},c=(i,m)=>l`<li key=${i.id} class="row ${L(t,i.id)?"me":""}">
    ${k(i)}
    <span class="grow"><b>${S(i)}</b> <small>${Rn(t,i)}</small></span>
    ${s&&m<s.scores.length&&l`<span class="score">${s.scores[m]}</span>`}
    ${(L(t,i.id)?o.shared:T(t)&&!i.leaving&&(i.bot||!n.newcomer_host))&&a(i)}
  </li>`,u=i=>f("close_room",{closed:i});return l`<div class="players">
    <ul class="list" aria-label=${r("sheet.players")}>${Gt(t).map(c)}</ul>
    ${e}
    ${T(t)&&P("lobby.close",n.closed,u)}
  </div>`}function Mt(t){return l`<div class="levels">${t.choices.levels.map(In)}</div>`}function Ot(t){if(!T(t)||!Gt(t).some(({bot:n,covered:o})=>n||o))return null;let e=n=>r(`pace.${n}`);return lt("pace.title",t.room.pace,t.choices.paces,e,n=>f("set_pace",{pace:n}))}function In(t){let e=r(`level.${t}`);return l`<button aria-label=${r("lobby.add_bot",{level:e})} onClick=${()=>f("add_bot",{level:t})}>
    <span>+${h("avatar/bot")}</span>${e}</button>`}function Rn(t,e){let{room:n,me:o}=t;return[L(t,e.id)&&r(o.shared?"player.here":"player.you"),e.id===n.host&&r("player.host"),e.bot&&r("player.bot",{level:r(`level.${e.bot}`)}),ct(e),e.away&&r(e.covered?"player.covered":"player.away"),e.leaving&&r("player.leaving"),n.waiting.includes(e)&&!e.away&&r("player.waiting")].filter(Boolean).join(" · ")}var Re=1200;function Yt({room:t},{scores:e,outcome:n}){let o=t.rules.scoring==="lowest_wins"?1:-1,s=c=>n?.points[c]??0,a=c=>Number(t.players[c].leaving&&!n?.match_winners.includes(c));return[...t.players.keys()].sort((c,u)=>a(c)-a(u)||o*(e[c]-e[u])||s(c)-s(u))}function wt({view:t,table:e,outcome:n}){let{players:o,rules:s}=t.room,{scores:a}=e,c=Yt(t,e),u=Math.max(e.seconds_left===null?s.target:0,...a,1),i=p=>!n&&!o[p].leaving&&a.some(Boolean)&&a[p]===a[c[0]],m=(p,d)=>l`<li class="row ${ht(t,p)?"me":""}"
    style=${{"--delay":`${n?.team.includes(p)?Re:Re*d/c.length}ms`}}>
    ${k(o[p])}
    <span class="grow">
      <b>${S(o[p])}</b> <small>${ct(o[p])}</small>
      <span class="bar"><i style=${{width:`${100*a[p]/u}%`}} /></span>
    </span>
    ${i(p)&&$("crown")}
    ${n&&n.gains[p]>0&&l`<span class="gain">+${n.gains[p]}</span>`}
    <span class="score">${a[p]}</span>
    ${n&&Pn(n,p)}
  </li>`;return l`<ol class="list standings" aria-label=${r("results.scores")}>${c.map(m)}</ol>`}function Pn({hands:t,points:e,team:n},o){if(t[o].length===0)return null;let s=n.includes(o)?r("results.not_counted"):`= ${e[o]}`;return l`<span class="left-over">
    ${t[o].map(a=>l`<span>${h(`card/${a}`,N(a))}</span>`)}<small>${s}</small></span>`}var zt=({match_winners:t,team:e})=>t.length>0?t:e;function it(t){let e=t.table?.outcome;return!!e&&zt(e).some(n=>ht(t,n))}function Jt(t,e){let{players:n,rules:o}=t.room,[s,a]=[t.phase==="match_over",zt(e)],c=new Set(a.map(p=>n[p].team??p)).size===1,u=a.map(p=>n[p]).filter(p=>!j(t,p)),i=u.length<a.length;if(c&&i)return o.partners?r(s?"results.our_match":"results.our_round"):r(s?"results.my_match":"results.my_round");let m=new Intl.ListFormat(bt).format(u.map(p=>p.name));return i?r("results.tied_match",{name:m}):r(s?"results.match":o.partners?"results.team":"event.out",{name:m,count:a.length})}function Pe({view:t,table:e,outcome:n}){let{players:o,rules:s}=t.room,[a,c]=[t.phase==="match_over",zt(n)],u=e.seconds_left===null?`results.${s.scoring}`:"results.timed",i=l`<div class="winners">${c.map(m=>k(o[m],!0))}</div>`;return l`<main class="page ${a?"match-over":""} ${it(t)?"won":""}" tabindex="-1">
    ${it(t)&&Hn(a?72:24)}
    <div class="scroll results" tabindex="0">
      <div class="hello">
        ${a?Nn(t,e,c):i}
        <div role="status"><h2>${Jt(t,n)}</h2></div>
        ${!a&&l`<p>${r(u,{target:s.target})}</p>`}
        ${t.room.waiting.map(({id:m})=>L(t,m)&&l`<p>${X(t,m)}</p>`)}
      </div>
      <div>
        <${wt} view=${t} table=${e} outcome=${n} />
        ${a&&Gn(t,n)}
      </div>
    </div>
    <footer><${En} view=${t} /></footer>
  </main>`}function En({view:t}){if(t.room.kiosk)return l`<p class="waiting">${r("results.soon")}</p>`;if(t.paused)return l`<p class="small">${Q(t)}</p>${at(t)}`;let e=(n,o="primary")=>l`<button key=${n} class=${o} onClick=${()=>f(n)}>${r(`results.${n}`)}</button>`;if(t.phase==="round_over"){let n=l`<button key="finish" aria-haspopup="dialog" onClick=${()=>y({sheet:"end"})}>${r("finish.button")}</button>`;return l`${T(t)&&n}${e("next_round")}`}return l`${T(t)&&e("end_match","")}${e("rematch")}`}function Nn(t,e,n){let o=Yt(t,e).filter(i=>!n.includes(i)),s=i=>t.room.players[i].team??i,a=[...new Set(o.map(s))].slice(0,2),c=[n,...a.map(i=>o.filter(m=>s(m)===i))],u=(i,m)=>{let p=i.map(b=>t.room.players[b]),d=b=>S(j(t,b)?{name:r("player.you")}:b);return l`<div class="step place-${m+1}" style=${{"--sharing":`${Math.min(3,i.length)}`}}>
      <div class="faces">${p.map(b=>k(b,m===0))}</div>
      <div class="block">${m===0?h("trophy"):l`<b>${m+1}</b>`}${p.length<=2&&p.map(d)}</div>
    </div>`};return l`<div class="podium" aria-hidden="true">${c.map(u)}</div>`}function Hn(t){let e=Object.values(yt),n=o=>l`<i style=${{left:`${o*37%100}%`,animationDelay:`${o*173%900}ms`}}>
      ${h(`suit/${e[o%4]}`)}</i>`;return l`<div key=${t} class="confetti">${[...Array(t).keys()].map(n)}</div>`}function Gn(t,{awards:e}){let{room:n}=t,o=a=>j(t,a)?r("player.you"):a.name,s=({deed:a,seat:c,count:u})=>l`<li class="row">
    ${k(n.players[c])}
    <span class="grow"><b>${r(`award.${a}`)}</b>
      <small>${r("shared.to",{name:o(n.players[c]),text:r(`award.${a}.about`,{count:u})})}</small></span>
  </li>`;return l`<div class="honors">
    ${e.length>0&&l`<h3>${r("results.awards")}</h3><ul class="list awards">${e.map(s)}</ul>`}
    ${n.tally.length>0&&l`<h3>${r("tally.title")}</h3>${Ee(n)}`}
  </div>`}function Ee(t){let e=n=>l`<li class="row">
    <span class="avatar">${h(`avatar/${n.avatar}`)}</span>
    <b class="grow">${S(n)}</b><span class="score">${n.wins}</span></li>`;return l`<ol class="list" aria-label=${r("tally.title")}>${t.tally.map(e)}</ol>`}function Ne({view:t}){let[e,n]=_(!1),o=()=>{B(),f("clear_tally")},s=l`<p>${r("tally.clear.ask")}</p>
    <button key="sure" class="danger" onClick=${o}>${r("tally.clear")}</button>
    <button key="cancel" onClick=${()=>n(!1)}>${r("cancel")}</button>`;return l`${Ee(t.room)}
    ${T(t)&&(e?s:l`<button key="ask" onClick=${()=>n(!0)}>${r("tally.clear")}</button>`)}`}var Fn={turn:[[784,0],[1175,.14]],round_over:[[523,0],[659,.11],[784,.22],[1047,.33]],match_over:[[523,0],[659,.12],[784,.24],[1047,.36],[784,.6],[1047,.72],[1319,.96],[1568,.96]]},jn=[[1,.16,.9],[2,.04,.4],[4,.015,.12]],ut,He,Bt;function Ge(){let t=I(),e=gt(t)?.id,n=t?.phase!==Bt&&(Bt==="playing"||Bt==="round_over");!t||t.paused||t.me.shared?.handing_over||!ot()?Fe():e!==void 0&&e!==He?Lt("turn"):n&&it(t)&&Lt(t.phase==="match_over"?"match_over":"round_over"),t&&n&&it(t)&&st([60,60,60,60,260]),[He,Bt]=[e,t?.phase]}function Fe(){ut?.disconnect(),ut=void 0}function Lt(t){if(Fe(),R?.state==="running"){ut=R.createGain(),ut.connect(R.destination);for(let[e,n]of Fn[t]){let o=R.currentTime+n;for(let[s,a,c]of jn){let[u,i]=[R.createOscillator(),R.createGain()];u.frequency.value=e*s,i.gain.setValueAtTime(0,o),i.gain.linearRampToValueAtTime(a,o+.008),i.gain.exponentialRampToValueAtTime(1e-4,o+c),u.connect(i).connect(ut),u.start(o),u.stop(o+c)}}}}var z,Kt;function We({target:t}){let e=t instanceof Element&&t.closest("button, input, select");e&&(z=e.getBoundingClientRect(),Kt=void 0)}var je=(t,e,n)=>Math.max(t,Math.min(e,n));function De(){let t=document.querySelector(".notice p");if(!(t instanceof HTMLElement)||!z||t===Kt)return;Kt=t;let e=document.querySelector(".seats")?.getBoundingClientRect()??new DOMRect,n=e.right<=z.left,[o,s]=n?[e.right+10,0]:[10,e.bottom],{clientWidth:a}=document.documentElement;t.className="pointing",t.style.maxWidth=`${Math.min(300,a-o-10)}px`;let{offsetWidth:c,offsetHeight:u}=t,i=z.x+z.width/2,m=je(o,i-c/2,a-10-c),p=z.top-10-u;t.classList.toggle("below",p<s),t.style.left=`${m}px`,t.style.top=`${p<s?z.bottom+10:p}px`,t.style.setProperty("--tail",`${je(22,i-m,c-22)}px`)}var[Wn,Dn]=[14,26];function Ue({view:t,table:e}){let{id:n,hand:o,shared:s}=t.me,a=s&&o&&r("shared.whose",{name:x(t,n)?.name}),c=qn(t,e);return l`<div class="turn">
    <p id="turn" role="status" class=${c.length<=Wn?"short":c.length>Dn?"long":""}>${a&&l`<small>${a}</small>`}${c}</p>
    ${e.time_left!==null&&!t.paused&&l`<${Xt} />`}
    ${s&&Un(t,s)}
  </div>`}function Un(t,e){let n=F(t),o=n[(n.findIndex(({id:c})=>c===t.me.id)+1)%n.length],s=O(t)?void 0:gt(t),a=e.cover&&s||o;return l`<button key=${a.id} class="switch ${s?"due":""}" aria-label=${r("shared.switch",{name:a.name})}
    onClick=${()=>f("pass_phone",{player:a.id})}>${$("swap")}${k(a)}</button>`}function qn(t,e){let{held:n,drawn:o,moves:s=[]}=t.me;if(t.paused)return r("turn.paused");if(et(t))return r("turn.call");let a=t.room.players[e.exposed??-1];if(n)return a?r("turn.held",{name:a.name}):r("lock.settling");if(!O(t))return V(t)?r("turn.jump"):r("turn.other",{name:t.room.players[e.turn??0].name});if(e.penalty){let c=s.includes("challenge")?"turn.challenge":V(t)?"turn.stack":"turn.take";return r(c,{count:e.penalty})}return e.run?r("turn.run",{number:e.top[1]}):o?r(s.includes("pass")?"turn.drawn":"turn.forced"):r(V(t)||!s.includes("draw")?"turn.mine":"turn.draw")}function Xt(){let[,t]=_(0);H(()=>{let n=setInterval(()=>t(performance.now()),250);return()=>clearInterval(n)},[]);let e=Math.max(0,Math.ceil((g.deadline-performance.now())/1e3));return l`<b role="timer" class=${e<=5?"urgent":""} aria-label=${r("rule.timer.seconds",{count:e})}>${e}</b>`}function qe({view:t,table:e}){let n=x(t,t.me.id);if(!n)return null;let o=F(t).filter(c=>c!==n),s=c=>Tt(c,()=>f("pass_phone",{player:c.id})),a=r("turn.other",{name:t.room.players[e.turn??0].name});return l`<div class="cover">
    <${Z} />
    <div class="handing" role="status">
      <h2>${O(t)?a:r("shared.pass",{name:n.name})}</h2>
      <p>${t.paused?Q(t):O(t)?r("shared.others_away"):a}</p>
    </div>
    ${e.time_left!==null&&!t.paused&&l`<div class="turn"><${Xt} /></div>`}
    ${t.paused&&l`<div class="buttons">${at(t)}</div>`}
    <button key=${n.id} class="show" data-wary onClick=${()=>f("show_cards")}>
      <span class="portrait">${k(n)}</span>
      <span class="words">${$("look")}<span>${r("shared.show",{name:n.name})}</span></span>
    </button>
    <div class="claims">${o.map(s)}</div>
  </div>`}var Ve=t=>t.startsWith("catch");function Ye(t,e,n,o){return l`<button key="${e} ${t.me.id}" class=${n} disabled=${!rt(t).includes(e)} ...${Y(t,[e])}
    onClick=${s=>Le(e,s)}>${o}</button>`}function Qt(t,e){let n=O(t)&&e.penalty>0&&l`<b class="penalty" aria-hidden="true">+${e.penalty}</b>`,o=l`<span class="deck">${h("card/back")}${n}</span><span class="word">${r("play.draw")}</span>`;return Ye(t,"draw","draw",o)}function ze({view:t,table:e,drawing:n}){let{id:o,seat:s=-1,shared:a}=t.me,c=x(t,o),u=[...(t.me.moves??[]).filter(m=>m==="pass"||m==="challenge").map(m=>Ye(t,m,`primary ${m}`,r(`play.${m}`))),...Vn(t,e)],i=c&&l`<div class="self">${O(t)&&h("car")}${k(c)}<span class="grow"><b>${S(c)}</b>
    <small>${s>=0&&r("rule.target.points",{count:e.scores[s]})}</small></span></div>`;return l`<div class="dock">
    ${n?l`<i key="gap" class="draw" />`:!a?.handing_over&&Qt(t,e)}
    <div key="extras" class="extras">${u.length>0?u:!a?.handing_over&&i}</div>
    ${Yn(t,e)}
  </div>`}function Vn(t,e){let{id:n,moves:o=[],shared:s}=t.me,a=o.some(Ve)?[{id:n,calls:o}]:s?.players??[],c=t.room.players[e.exposed??0];return a.flatMap(({id:u,calls:i})=>{let[m,p]=[i.find(Ve),x(t,u)];if(!m||!p)return[];let d=r("play.catch",{name:c.name}),b=o.includes(m);return l`<button key="${m} ${u}" class="danger catch" onClick=${()=>jt(m,u)}
      aria-label=${b?d:kt(t,u,d)}>
      ${b?l`${r("play.catch.short")}${S(c)}`:l`${k(p)}<small>${r("play.catch.short")}</small>`}
    </button>`})}function Yn(t,e){let{me:n,room:o}=t,s=n.shared?.players.find(({calls:d})=>d.includes("uno")),a=x(t,s?.id??g.caller??n.id),c=a?o.players.indexOf(a):-1,u=a?.id===n.id,i=s||u&&n.moves?.includes("uno"),m=s||e.exposed===c||u&&n.held?"urgent":"",p=n.shared&&a&&(i||e.called.includes(c));return l`<button key="uno ${a?.id}" class="uno ${e.called.includes(c)?"called":m}"
    aria-label=${r("play.uno")} aria-describedby=${p?"caller":void 0} disabled=${!i}
    onClick=${()=>jt("uno",a?.id)}>${r("play.uno")}${p&&l`<span id="caller">${S(a)}</span>`}</button>`}var[zn,Jn,Kn,Xn]=[50,56,84,124],J=1.5,[Qn,Je]=[.8,1.22];function Zn(t,e,n){for(let o=Xn;o>=Jn;o-=2){let s=Ke(t,e,o,Qn*o);if(J*o+8+(s-1)*(Je*o+12/2)<=n)return{size:o,rows:s}}}function to(t,e,n){let o=c=>Ke(t,e,c,44),s=c=>J*c+Math.max(8,(o(c)-1)*Math.max(44,.66*c)),a=Kn;for(;a>zn&&s(a)>n;)a-=2;return{size:a,rows:o(a)}}var Ke=(t,e,n,o)=>Math.ceil(t/Math.max(1,Math.floor((e-n)/o)+1));function Xe(t,e,n){let o=e-20,s=n-12-10,a=Zn(t,o-10,s),{size:c,rows:u}=a??to(t,o,s),i=Math.ceil(t/u),m=Math.max(44,Math.min(1.04*c,(o-(a?10:0)-c)/Math.max(1,i-1))),p=Math.max(44,Math.min(J*c,(s-J*c)/Math.max(1,u-1))),d=16+Math.max(0,(s-J*c-(u-1)*p)/2),b=u===1?12:Math.min(12,p-(a?Je*c:44)),w=E=>d+Math.floor(E/i)*p,v=E=>{let[W,ft]=[Math.floor(E/i),E%i],nt=Math.min(i,t-W*i),ce=ft-(nt-1)/2,Ht=a||u===1?ce/Math.max(2.5,nt/2):0,Cn=(e-c)/2+ce*m;return{transform:`translate(${Math.round(Cn)}px, ${Math.round(w(E))}px)`,width:Math.ceil(ft===nt-1?c:Math.min(c,m)),height:Math.ceil(W===u-1?J*c:p-b),"--fan":`translateY(${Ht*Ht*8-4}px) rotate(${Ht*5}deg)`}},C=Math.floor(w(t-1)+J*c),M={"--size":`${c}px`,"--lift":`${-b}px`,"--depth":`${C}px`};return{place:v,topOf:w,style:M,scrolls:C>n}}var eo=12,no=40,At=null,mt=null;function Qe(){let t=I();return JSON.stringify([t?.turn,t?.paused,t?.me.hand,g.sheet])}function Ze(t,e){t.querySelector("img")?.style.setProperty("--drag",`${-e}px`),t.toggleAttribute("data-dragged",e>0)}function tn(t,e){let n=({isPrimary:s,currentTarget:a})=>s&&At?.card===a?At:null,o=s=>{n(s)&&(At=null),Ze(s.currentTarget,0)};return{onPointerDown({isPrimary:s,button:a,currentTarget:c,pointerId:u,clientX:i,clientY:m}){mt=null,!(e||!s||a!==0)&&(At={card:c,x:i,y:m,moment:Qe()},c.setPointerCapture(u))},onPointerMove(s){let a=n(s);a&&(Math.hypot(s.clientX-a.x,s.clientY-a.y)>eo&&(mt=a.card),mt&&Ze(s.currentTarget,Math.max(0,a.y-s.clientY)))},onPointerUp(s){let a=n(s);o(s),!(!a||a.moment!==Qe())&&(a.y-s.clientY<Math.max(no,Math.abs(s.clientX-a.x))||(mt=a.card,t(s)))},onPointerCancel:o,onClick(s){(s.detail===0||mt!==s.currentTarget)&&t(s)}}}function nn({view:t,cards:e}){let n=D(null),[[o,s],a]=_([0,0]);G(()=>{let v=n.current,C=()=>a([v.clientWidth,v.clientHeight]),M=new ResizeObserver(C);return M.observe(v),C(),()=>M.disconnect()},[]);let{place:c,topOf:u,style:i,scrolls:m}=Xe(e.length,o,s),p=io(t),d=[...e.keys()].filter(v=>q(t.me.moves??[],e[v]).length>0);G(()=>{n.current&&d.length>0&&ao(n.current,d.map(u))},[`${d} of ${e}`,o,s]);let b=t.table?.exposed===null&&e.length!==2?"leaving thrown":"leaving",w=(v,C)=>{let M=`${v}.${C-e.indexOf(v)}`,E=d.includes(C),W=C===e.indexOf(v),ft=g.sent?.key===M?b:g.picking?.key===M?"picked":E?"fits":"";return l`<button key=${M} class=${ft} style=${c(C)} aria-label=${N(v)}
      ...${p.includes(C)?{"data-new":"","aria-describedby":"new"}:{}}
      ...${Y(t,W&&!g.picking?q(rt(t),v):[])}
      aria-disabled=${q(rt(t),v).length?void 0:"true"}
      ...${tn(nt=>Ae(t,{card:v,key:M},nt),m)}>${h(`card/${v}`)}</button>`};return l`<div class="hand ${m?"scrolls":""}" role="group" aria-label=${r("play.hand")}
    aria-describedby="turn" tabindex="-1" ref=${n} style=${i} onKeyDown=${lo}>${o>0&&e.map(w)}</div>`}function ao(t,e){let n=Math.max(...e)+44+10-t.clientHeight;t.scrollTop=Math.min(Math.max(t.scrollTop,n),Math.min(...e)-12)}function lo(t){let e=[...t.currentTarget.querySelectorAll("button")],n=e.findIndex(s=>s.matches(":focus")),o={ArrowLeft:n-1,ArrowRight:n+1,Home:0,End:e.length-1}[t.key];o!==void 0&&e[o]?.focus()}function en(t,e){let n=[...t];for(let o of e)n.includes(o)&&n.splice(n.indexOf(o),1);return n}function co(t,e,{me:n,events:o}){let[s,a]=[t.me.hand??[],n.hand??[]],c=o.filter(({seat:p})=>p===n.seat),u=(...p)=>c.some(({kind:d})=>p.includes(d));if(!u("draw","penalty"))return String(a)===String(s)?e:[];let i=c.flatMap(({kind:p,card:d})=>p==="play"&&d?d:[]),m=en(a,en(s,i));return o.some(({kind:p})=>p==="deal")?[]:u("play","draw")?m:[...e,...m]}function io(t){let e=D({view:t,cards:[]}),{view:n,cards:o}=e.current;t!==n&&(e.current={view:t,cards:co(n,o,t)});let{hand:s=[],drawn:a}=t.me,c=e.current.cards.length===0&&a?[a]:e.current.cards,u=i=>s.lastIndexOf(s[i])-i<c.filter(m=>m===s[i]).length;return[...s.keys()].filter(u)}function on({view:t,table:e}){let{players:n}=t.room,o=t.me.seat??-1,s=n.map((u,i)=>(o+1+i)%n.length).filter(u=>u!==o),a=u=>{let i=n[u],m=e.counts[u],p=e.called.includes(u),d=i.team!==null&&i.team===n[o]?.team,b=[r("play.cards",{count:m}),p&&r("play.called"),d?r("player.partner"):ct(i),i.away&&r("player.away")];return l`<li key=${i.id} id="seat-${u}"  aria-current=${u===e.turn}>
      <span class="face" aria-hidden="true">
        ${s.length<=3&&mo(m)}${k(i)}
        <b key=${m} class="count ${m===1?"last":""}">${m}</b>
        ${p?l`<b class="flag called">UNO</b>`:d&&l`<b class="flag">♥</b>`}
      </span>
      ${S(i)}<span class="unseen">: ${b.filter(Boolean).join(", ")}</span>
    </li>`},c=s.length>5?"many":s.length<=3?"few":"";return l`<div class="seats ${c}">
    ${c==="few"&&uo(s,e)}
    <ul aria-label=${r("sheet.players")}>${s.map(a)}</ul>
  </div>`}function uo(t,{turn:e,direction:n}){let o=t.indexOf(e??-1),a={"--along":`${100*(o<0?.5-.6*n:(o+.5)/t.length)}%`,"--heading":`${n}`};return l`<div class="road"><span class=${o<0?"gone":""} style=${a}>${h("car")}</span></div>`}function mo(t){let e=Math.min(t,9),n=o=>l`<i style=${{transform:`rotate(${(o-(e-1)/2)*15}deg)`}}>${h("card/back")}</i>`;return l`<span class="backs">${[...Array(e).keys()].map(n)}</span>`}function sn({view:t,table:e,drawing:n,withMessages:o}){let s=D(null),a=t.events.filter(c=>c.kind==="play").pop();return G(()=>{let c=s.current?.querySelector("img"),u=document.getElementById(`seat-${a?.seat}`)??document.querySelector(".hand");if(!a||!c||!u)return;let[i,m]=[u.getBoundingClientRect(),c.getBoundingClientRect()],p=i.x+i.width/2-m.x-m.width/2,d=a.seat===t.me.seat?1:.3;Wt(c,{transform:[`translate(${p}px, ${i.y-m.y}px) scale(${d}) rotate(-20deg)`,"none"]})},[a?.n]),l`<div class="stage ${n?"drawing":""}">
    <div class="facts">
      <p class="fact color">${e.color?h(`suit/${e.color}`):l`<b>?</b>`}
        <span>${r(e.color?`color.${e.color}`:"play.no_color")}</span></p>
      <div class="pile" ref=${s}>
        ${h(`card/${e.top}`,r("play.top",{card:N(e.top)}))}
        ${e.penalty>0&&!n&&l`<b key=${e.penalty} class="penalty">+${e.penalty}</b>`}
      </div>
      ${n&&Qt(t,e)}
      ${po(t,e)}
    </div>
    ${o&&l`<${Z} />`}
    <div class="news" role="log">${$o(t)}</div>
  </div>`}function po(t,{turn:e,direction:n}){let{players:o}=t.room,s=o[((e??0)+n+o.length)%o.length];return l`<p key="next" class="fact next">${h($e(s))}
    <span><small>${r("play.next")}</small> ${j(t,s)?r("player.you"):S(s)}</span></p>`}function $o(t){let e=g.news.map(({cause:o})=>o?.n),n=o=>o.cause?.n?l`<p key=${o.n} class="caused"><span>${Zt(t,o.cause)}</span> <span>${Zt(t,o)}</span></p>`:l`<p key=${o.n}>${Zt(t,o)}</p>`;return g.news.filter(({n:o})=>!e.includes(o)).map(n)}var fo=["reverse","rotate","reshuffle","hand_over","take_back"];function Zt(t,{kind:e,seat:n=-1,target:o=-1,player:s,card:a,color:c,cards:u}){let{players:i}=t.room,m=i[n]??x(t,s),p=e==="play"&&a?.[0]==="W"?"play_wild":e,b=j(t,m)&&!fo.includes(e)?`you.${p}`:j(t,i[o])?`to_you.${p}`:`event.${p}`;return r(b,{name:m?.name,target:i[o]?.name,card:a&&N(a),color:c&&r(`color.${c}`),count:u})}function rn({view:t,table:e}){let{hand:n,shared:o,moves:s=[]}=t.me,a=n?.length??0,c=!o?.handing_over&&Ie(t,e),u=!!n&&s.includes("draw")&&!V(t)&&!c,i=[a>18?"huge":a>8&&"large",de().length>0&&"told",n&&(O(t)?"mine":V(t)&&"jump"),n&&et(t)&&"calling",o&&"shared"];return l`<main class="play ${i.filter(Boolean).join(" ")}" tabindex="-1">
    <${o?.handing_over?qe:ho} view=${t} table=${e} question=${c} drawing=${u} />
    <${ze} view=${t} table=${e} drawing=${u} />
    <span id="hint" hidden>${r("aid.hint")}</span>
    <span id="new" hidden>${r("play.new")}</span>
  </main>`}function ho({view:t,table:e,question:n,drawing:o}){let{id:s,hand:a}=t.me;return l`<div class="fair" /><div class="tray" />
    <${on} view=${t} table=${e} />
    <${sn} view=${t} table=${e} drawing=${o} withMessages=${!n} />
    <${Ue} view=${t} table=${e} />
    ${n}
    ${a?l`<${nn} key=${s} view=${t} cards=${a} />`:l`<${go} view=${t} table=${e} />`}`}function go({view:t,table:e}){let n=(u,i)=>{if(!t.me.free_seats?.includes(u.id))return null;let m=r("watch.take",{name:u.name});return l`<button key=${u.id} class="row" aria-label=${m} aria-describedby="offer-${i}"
      onClick=${()=>f("take_seat",{player:u.id})}>
      ${k(u)}<span class="grow"><b>${m}</b> <small id="offer-${i}">
        ${r("play.cards",{count:e.counts[i]})} · ${r("rule.target.points",{count:e.scores[i]})}
      </small></span></button>`},o=x(t,t.me.id)?.name.replace(/ \d+$/,"")??"",s=t.room.players.some(({id:u,bot:i,away:m})=>!i&&!m&&!L(t,u)),a=(t.room.controls||s)&&xe(t,o),c=async u=>(await tt(t.me.id??-1)).ok&&vt(u,!!t.me.shared);return l`<div class="watching scroll"><p>${X(t)}</p>
    ${a&&Tt(a,()=>c(a))}${t.room.players.map(n)}</div>`}function te(){let e=(window.speechSynthesis?.getVoices()??[]).filter(({lang:n,localService:o})=>o&&n.split(/[-_]/)[0]===bt);return e.find(n=>n.default)??e.find(({lang:n})=>n===navigator.language)??e[0]}var It=()=>K("speech")==="on";function pt(t){window.speechSynthesis?.cancel();let e=It()&&t&&te();e&&speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(t),{voice:e,lang:e.lang}))}var an="";function ln(){if(!It())return;let t=I(),e=t?yo(t):"",n=t?`${t.phase} ${e&&t.turn} ${e}`:"";n!==an&&pt(e),an=n}function yo(t){let{table:e,me:n}=t;return!e||t.paused?"":e.outcome?Jt(t,e.outcome):n.shared?.handing_over?r("shared.pass",{name:x(t,n.id)?.name}):et(t)?r("turn.call"):O(t)?kt(t,n.id,bo(t,e)):""}function bo({room:t,me:e},n){if(!n.color)return r("pick.color");if(n.run)return r("turn.run",{number:n.top[1]});if(e.drawn)return r(ko(t.rules)?"turn.forced":"turn.drawn");if(!n.penalty)return r("spoken.turn");let o=e.moves?.includes("challenge")?"turn.challenge":t.rules.stacking?"turn.stack":"turn.take";return r(o,{count:n.penalty})}var ko=t=>(t.force_play||t.draw==="until_playable")&&!t.plain_finish;function ee(t,e){U(t,e?"on":"off"),y()}function Rt(t){let e=n=>{ee("speech",n),pt(t)};return P("aid.speech",It(),e,te()?{}:{about:r("aid.no_voice")})}var Pt=()=>P("aid.hints",Dt(),t=>ee("hints",t));function cn(){let t=async e=>{ee("chime",e),await fe(),ot()&&I()&&Lt("turn")};return P("aid.chime",ot(),t)}var ne=t=>r(t?"rule.timer.seconds":"rule.timer.none",{count:t}),pn=(t,e)=>t.rules[e],dn=({room:t,choices:e})=>Object.values(e.groups).flat().filter(n=>pn(t,n)!==e.usual[n]),oe=t=>r(`preset.${t.preset??"custom"}`);function $n(t){let[e,{timer:n}]=[dn(t).length,t.room];return[e&&r("rules.changed",{count:e}),n&&ne(n)].filter(Boolean).join(" · ")}function fn({view:t}){let{room:e,choices:n}=t,o=T(t)&&t.phase==="lobby",s=dn(t),a=([u,i])=>l`<h3>${r(`group.${u}`)}</h3>
    <div class="list">${i.map(m=>un(t,m,o))}${u==="turn"&&mn(t,o)}</div>`,c=l`<div class="in-force">${h(`preset/${e.preset??"standard"}`)}
      <div><h3>${oe(e)}</h3><p>${r("rules.basics")}</p></div></div>
    ${(s.length>0||e.timer>0)&&l`<div class="list">${s.map(u=>un(t,u,!1))}${e.timer>0&&mn(t,!1)}</div>`}`;return l`${o?xo(t):c}
    <details class="single-rules">
      <summary class="row setting">${$("rules")}<span class="grow"><b>${r("rules.single")}</b> <small>
        ${s.length?r("rules.changed",{count:s.length}):r("rules.unchanged")}</small></span></summary>
      ${Object.entries(n.groups).map(a)}
    </details>`}function xo({room:t,choices:e}){let n=t.target_chosen?{target:t.rules.target}:void 0,o=s=>l`<label class="preset">
    <input type="radio" name="preset" checked=${s===t.preset}
      onClick=${()=>f("set_rules",{preset:s,options:n})} />
    <span>${h(`preset/${s}`)}
      <span><b>${r(`preset.${s}`)}</b> <small>${r(`preset.${s}.about`)}</small></span></span>
  </label>`;return l`<div class="presets pictured" role="radiogroup" aria-label=${r("rules.presets")}>${e.presets.map(o)}</div>`}function un({room:t,choices:e},n,o){let[s,a]=[`rule.${n}`,pn(t,n)],u={about:r(typeof a=="string"?`${s}.${a}.about`:`${s}.about`),changed:a!==e.usual[n]},i=p=>f("set_rules",{options:{[n]:p}}),m=p=>typeof p=="number"?String(p):r(p===!0?"rule.on":p?`${s}.${p}`:"rule.off");return o?typeof a=="boolean"?P(s,a,i,u):lt(s,a,e.options[n],m,i,u):Vt(r(s),m(a),u)}function mn({room:t,choices:e},n){let o={about:r("rule.timer.about"),changed:t.timer>0};if(!n)return Vt(r("rule.timer"),ne(t.timer),o);let s=[...new Set([...e.timers,t.timer])].sort((a,c)=>a-c);return lt("rule.timer",t.timer,s,ne,a=>f("set_rules",{timer:a}),o)}function Et(){return l`<button class="row wide" aria-haspopup="dialog" onClick=${()=>y({sheet:"add_player"})}>
    ${$("add")}${r("sheet.add_player")}</button>`}var Nt=({cover:t})=>P("shared.cover",t,e=>f("set_cover",{cover:e}));function hn({view:t}){let{fields:e,submit:n,button:o,refused:s}=Se(t,B);return l`<form class="rename" onSubmit=${n}>${e}${St(s)}${o}</form>`}function dt(t){return({view:e})=>{let[n,o]=_(e.me.id),s=c=>l`<label class="preset">
      <input type="radio" name="who" checked=${c.id===n} onClick=${()=>o(c.id)} />
      <span>${k(c)}<b>${S(c)}</b></span></label>`,a=l`<div class="presets who" role="radiogroup" aria-label=${r("shared.who")}>${F(e).map(s)}</div>`;return l`${e.me.shared&&a}<${t} key=${n} view=${e} player=${x(e,n)} />`}}var A=(t,e)=>l`<span class="example ${e??""}">${h(`card/${t}`)}${e&&$(e==="fits"?"check":"close")}</span>`,$t=(t,e)=>l`${t}${$("next")}${e}`,gn={"how.match":()=>$t([A("R7")],[A("R2","fits"),A("B7","fits"),A("G4","misfits")]),"how.draw":()=>l`${A("R7")}<i />${$t([A("G4","misfits"),A("Y1","misfits")],[A("back")])}`,"how.wild":()=>$t([A("W","fits")],[l`<span class="suits">${Object.values(yt).map(t=>h(`suit/${t}`))}</span>`]),"how.call":()=>$t([A("B3")],[l`<b class="uno">${r("play.uno")}</b>`]),"how.win":t=>$t([A("B3","fits")],[l`<span class="winners">${t&&k(t,!0)}${$("crown")}</span>`])};function yn({view:t}){let[e,n]=_(0),o=Object.keys(gn),[s,a]=[r(o[e]),e===o.length-1];return H(()=>pt(s),[s]),l`<div key=${e} class="lesson" aria-hidden="true">${gn[o[e]](x(t,t.me.id))}</div>
    <p class="caption" role="status">${s}</p>
    <div class="steps">
      <button aria-label=${r("tutorial.back")} disabled=${e===0} onClick=${()=>n(e-1)}>${$("back")}</button>
      <span class="dots" aria-hidden="true">${o.map((c,u)=>l`<i class=${u===e?"here":""} />`)}</span>
      <button class="primary" aria-label=${r(a?"tutorial.done":"tutorial.next")}
        onClick=${a?B:()=>n(e+1)}>${$(a?"check":"next")}</button>
    </div>
    <div class="list">${Rt(s)}${Pt()}</div>`}function bn(){let[t,e]=_(!K("tutorial"));H(()=>U("tutorial","offered"),[]),H(()=>e(t&&g.sheet!=="tutorial"),[g.sheet]);let n=()=>y({sheet:"tutorial"});return t?l`<div class="offer">
    <button class="row" aria-haspopup="dialog" onClick=${n}>${h("preset/junior")}${r("tutorial.offer")}</button>
    <button class="round" aria-label=${r("tutorial.decline")} onClick=${()=>e(!1)}>${$("close")}</button>
  </div>`:null}function se(t,e,n){B(),f(t,e,n)}var vo={menu:To,rules:fn,players:({view:t})=>l`<${Ct} view=${t} />${T(t)&&l`<h3>${r("lobby.bots")}</h3>${Mt(t)}`}`,invite:Oo,add_player:hn,react:dt(_o),avatar:dt(Co),name:dt(wo),leave:dt(Mo),tutorial:yn,tally:Ne,end:So,new_match:({view:t})=>l`${kn(t)}${re("new_match",()=>f("rematch"))}`};function To({view:t}){let e=T(t)&&t.table&&t.phase!=="match_over",n=(s,a)=>l`<button class="row" onClick=${()=>y({sheet:s})}>${a}${r(`sheet.${s}`)}</button>`,o=l`<button class="row" onClick=${()=>se("pause")}>${$("pause")}${r("menu.pause")}</button>`;return l`<div class="menu">
      ${n("rules",$("rules"))}${n("players",$("players"))}
      ${n("invite",$("invite"))}${n("avatar",$("react"))}
      ${e&&!t.paused&&o}${e&&n("end",$("end"))}
      ${!t.room.nicknames&&n("name",$("name"))}${n("leave",$("leave"))}
      ${n("tutorial",$("help"))}${t.room.tally.length>0&&n("tally",$("crown"))}
      ${Et()}${ae(t)}
    </div>
    ${Ot(t)}
    <div class="list">${cn()}${Rt(r("aid.speech"))}${Pt()}</div>
    ${t.me.shared&&Nt(t.me.shared)}
    ${Me()}`}var kn=t=>t.table&&l`<${wt} view=${t} table=${t.table} />`;function So({view:t}){if(t.phase!=="playing"&&t.phase!=="round_over")return null;let e=t.table?.last_round;return l`${kn(t)}
    <p>${r(e?"finish.already":`finish.${t.phase}`)}</p>
    ${!e&&l`<button class="primary" onClick=${()=>se("finish")}>${r("finish.button")}</button>`}
    ${re("end_match",()=>f("end_match"))}`}function _o({view:t,player:e}){let n=o=>l`<button onClick=${()=>se("react",{reaction:o},e.id)}>
      ${h(`reaction/${o}`)}${r(`reaction.${o}`)}</button>`;return l`<div class="reactions">${t.choices.reactions.map(n)}</div>`}function Co({view:t,player:e}){return Ce(t,e.avatar,n=>{t.me.shared||U("avatar",String(n)),f("set_avatar",{avatar:n},e.id)})}function Mo({view:t,player:e}){let n=t.me.shared&&r("shared.leave",{name:e.name});return re("leave",()=>tt(e.id),n)}function re(t,e,n=r(`confirm.${t}.about`)){return l`<p>${n}</p>
    <button class="danger" onClick=${()=>{B(),e()}}>${r(`confirm.${t}`)}</button>
    <button onClick=${B}>${r("cancel")}</button>`}function Oo({view:t}){let[e,n]=_(null);if(H(()=>{ge("invite").then(n)},[]),!e)return l`<div class="invitation"><div class="qr" /></div>`;if(!e.ok)return l`<p class="problem" role="alert">${r(`refusal.${e.reason}`)}</p>`;let o=e.modules.length,s=e.modules.flatMap((a,c)=>[...a].map((u,i)=>+u?`M${i} ${c}h1v1h-1z`:""));return l`<div class="invitation">
    <svg class="qr" viewBox="0 0 ${o} ${o}" role="img" aria-label=${r("invite.code")}>
      <path d=${s.join("")} /></svg>
    <p>${r(t.room.closed?"refusal.room_closed":"invite.hint")} <b>${e.url.replace("http://","")}</b></p>
  </div>`}function wo({view:t,player:e}){let[n,o]=_(e.name),[s,a]=_(null);return l`<form class="rename" onSubmit=${async u=>{u.preventDefault();let i=await ye("set_name",{name:n},e.id);if(!i.ok)return a(i.reason);t.me.shared||U("name",n),B()}}>
    ${_e(n,u=>o(u.currentTarget.value))}
    ${St(s)}
    <button class="primary">${r("name.save")}</button>
  </form>`}function ae(t){let e=Te(t);return l`<a class="row wide" href=${e} target="_blank" rel="noopener">${$("screen")}
    <span class="grow"><b>${r("menu.table")}</b> <small>${location.host}${e}</small></span></a>`}function _n({view:t}){let{room:e}=t,n=F(t).some(({name:o,avatar:s})=>o.startsWith(r(`animal.${s}`)));return l`<main class="page" tabindex="-1">
    <div class="scroll lobby">
      <div class="crest">${h("logo")}</div>
      <${Io} view=${t} />
      <${bn} />
      <div class="tiles">
        ${vn("invite",e.code,r("invite.about"))}
        ${vn("rules",oe(e),$n(t))}
      </div>
      <${Ct} view=${t}>
        <div class="menu">
          ${n&&xn("name","name")}${Et()}${xn("tutorial","help")}${ae(t)}
        </div>
        ${Ot(t)}
        ${t.me.shared&&Nt(t.me.shared)}
      <//>
    </div>
    <footer>${T(t)?Bo(t):l`<p class="waiting" role="status">${Lo(t)}</p>`}</footer>
  </main>`}function xn(t,e){return l`<button key=${t} class="row wide" aria-haspopup="dialog" onClick=${()=>y({sheet:t})}>
    ${$(e)}${r(`sheet.${t}`)}</button>`}function vn(t,e,n){return l`<button class="tile ${t}" aria-label=${r(`sheet.${t}`)} aria-describedby=${t}
    aria-haspopup="dialog" onClick=${()=>y({sheet:t})}>
    <span class="label">${$(t)}${r(`sheet.${t}`)}</span>
    <span id=${t}><b>${e}</b> <small>${n}</small></span>
  </button>`}function Bo(t){let e=t.room.players.length<t.choices.min_seats;return l`${e&&l`<p class="small">${r("refusal.too_few_players")}</p>`}
    ${Mt(t)}
    <button key="start" class="primary" disabled=${e} onClick=${()=>f("start")}>${r("lobby.start")}</button>`}function Lo(t){let e=x(t,t.room.host);return t.me.seat===void 0?X(t):e?r("lobby.waiting",{name:e.name}):r("lock.settling")}var Ao=500;function le({target:t,minutes:e}){return e?r("length.minutes",{count:e}):r(t?"rule.target.points":"rule.target.none",{count:t})}var Tn=t=>r("length.about",{count:t.estimate}),Sn=({target:t,minutes:e})=>f("set_rules",{options:{target:t},minutes:e});function Io({view:t}){let{lengths:e,rules:n,minutes:o}=t.room,s=e.find(d=>d.target===n.target&&d.minutes===o);if(!s)return null;let a=l`<h2 id="length">${r("length.title")}</h2>`;if(!T(t))return l`<section class="length"><div class="heading">${a}
      <p><b>${le(s)}</b> <small>${Tn(s)}</small></p></div></section>`;let c=e.filter(d=>d.target&&!d.minutes),u=c.includes(s)?s.target:Ao,i=e.filter(d=>!c.includes(d)||d.target===u),m=d=>{let b=d.minutes?"length.unit":d.target?"length.points":"length.round";return l`<label class="preset">
      <input type="radio" name="length" checked=${d===s} onClick=${()=>Sn(d)}
        aria-label="${le(d)}, ${Tn(d)}" />
      <span aria-hidden="true"><b>${d.minutes||d.target||1}</b> <small>${r(b)}</small>
        <small class="estimate">${r("length.short",{count:d.estimate})}</small></span></label>`},p=l`<select aria-label=${r("length.score")} value=${u}
    onChange=${d=>Sn(c[d.currentTarget.selectedIndex])}>
    ${c.map(d=>l`<option value=${d.target}>${le(d)} · ${r("length.short",{count:d.estimate})}</option>`)}</select>`;return l`<section class="length">
    <div class="heading">${a}${c.includes(s)&&p}</div>
    <div class="chips" role="radiogroup" aria-labelledby="length">${i.map(m)}</div>
  </section>`}function Ro({view:t}){let[e]=t.me.claims??[],n=x(t,e);if(!n)return Po(t)??l`<${Eo} view=${t} />`;let o=s=>()=>f("answer_claim",{player:e,approve:s});return l`<aside class="claim" key=${e}>
    <p role="status">${r(L(t,e)?"claim.move":"claim.question",{name:n.name})}</p>
    <button onClick=${o(!1)}>${r("claim.deny")}</button>
    <button class="primary" onClick=${o(!0)}>${r("claim.allow")}</button>
  </aside>`}function Po(t){let e=x(t,t.me.claim)?.name;return e===void 0?null:l`<aside class="claim" key="own">
    <p role="status"><b>${r("claim.asked",{name:e})}</b> <small>${ke(t)}</small></p>
    <button onClick=${()=>he()}>${r("cancel")}</button>
  </aside>`}function Eo({view:t}){let e=(t.me.taken??[]).map(c=>`${t.room.code} ${c}`),n=(pe("moved")??[]).filter(c=>e.includes(c)),o=e.findIndex(c=>!n.includes(c)),s=x(t,t.me.taken?.[o]);if(!s)return null;let a=()=>{me("moved",[...n,e[o]]),y()};return l`<aside class="claim" key=${e[o]}>
    <p role="status">${r("told.moved",{name:s.name})}</p>
    <button onClick=${a}>${r("told.ok")}</button>
    ${ve(s,()=>vt(s,!0))}
  </aside>`}function dl(){for(let t of[ln,Ge,Oe,De])ie.addEventListener("change",t);for(let t of["pointerdown","click"])addEventListener(t,We,!0);window.speechSynthesis?.addEventListener?.("voiceschanged",()=>y())}function $l(t){let{table:e}=t;return e?e.outcome?l`<${Pe} view=${t} table=${e} outcome=${e.outcome} />`:l`<${rn} view=${t} table=${e} />`:l`<${_n} view=${t} />`}export{Ro as ClaimQuestion,vo as SHEETS,$l as playerScreen,dl as startListening};
